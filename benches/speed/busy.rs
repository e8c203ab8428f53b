//! Four players and a server, connected over loopback and run in turn, in real time.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Instant,
};

use bevy::prelude::*;
use parapet::{Game, Start};
use parapet_core::{Frame, physics::SolidBox};
use parapet_net::Invite;

use crate::{
    courier::Courier,
    floor::floor,
    laps,
    measure::{FRAME, HZ, Times, megabytes},
    scene::Scene,
};

/// Seconds for the fight to start, and then of measuring.
const WARM_UP: u32 = 10;
const MEASURED: u32 = 30;
const LOOPBACK: &str = "127.0.0.1:0";

fn join_four(invite: &Invite, assets: &Path, mut meanwhile: impl FnMut()) -> Result<Vec<Courier>> {
    let join = || Ok::<_, BevyError>(Start::join(invite, Start::new("flat", Some(assets))?.files)?);
    let starts = thread::scope(|scope| {
        let joining = scope.spawn(|| (0..4).map(|_| join()).collect::<Result<Vec<_>>>());
        while !joining.is_finished() {
            meanwhile();
            thread::sleep(FRAME);
        }
        joining.join().or(Err("joining panicked"))
    })??;
    starts.into_iter().map(Courier::new).collect()
}

fn play(seconds: u32, couriers: &mut [Courier], mut besides: impl FnMut()) {
    couriers.iter_mut().for_each(Courier::start_counting);
    for _ in 0..seconds * HZ {
        let start = Instant::now();
        besides();
        couriers.iter_mut().for_each(Courier::play_frame);
        thread::sleep(FRAME.saturating_sub(start.elapsed()));
    }
}

fn check_the_fight(couriers: &[Courier]) -> Result {
    let (shots, fighting) =
        (couriers.iter().map(|it| it.shots).sum::<usize>(), couriers[0].guards_fighting);
    println!("  {shots} shots in {MEASURED} s, and {fighting} guards fighting at the end");
    couriers.iter().try_for_each(|it| it.check_the_fight(Scene::BUSY.guards))
}

pub fn against_the_floor() -> Result {
    let assets = Scene::BUSY.write()?;
    let (start, host) =
        Start::new("busy", Some(assets.path()))?.serving(Some(LOOPBACK.parse()?), None)?;
    let mut server = Game::new(start, laps::add)?;
    let mut bare = floor(server.world_mut());
    let frame = Frame { duration: FRAME.as_secs_f64(), ..default() };
    let mut couriers = join_four(&host.invite(), assets.path(), || server.run(frame.clone()))?;
    let (mut floor_times, mut server_times) = (Times::default(), Times::default());
    for seconds in [WARM_UP, MEASURED] {
        (floor_times, server_times) = default();
        laps::clear(&mut server);
        play(seconds, &mut couriers, || {
            floor_times.time(|| bare.update());
            server_times.time(|| server.run(frame.clone()));
        });
    }
    check_the_fight(&couriers)?;
    let solids = server.world_mut().query::<&SolidBox>().iter(server.world_mut()).len();
    println!("  floor   {floor_times}, with {solids} solids");
    let player = &mut couriers[0];
    let both = Times(server_times.iter().zip(&*player.times).map(|(a, b)| a + b).collect());
    for (name, times) in [("server", &server_times), ("player", &player.times), ("both", &both)] {
        let (mean, p99) = (times.mean() / floor_times.mean(), times.p99() / floor_times.p99());
        println!("  {name:7} {times}: {mean:.2} and {p99:.2} times the floor");
    }
    println!("  server: {}", laps::shares(&mut server));
    println!("  player: {}", laps::shares(&mut player.game));
    Ok(())
}

pub fn server_memory() -> Result {
    let assets = Scene::BUSY.write()?;
    let mut server = Command::new(env!("CARGO_BIN_EXE_parapet"))
        .args(["serve", "--bind", LOOPBACK, "--level", "busy", "--assets"])
        .arg(assets.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut measure = || {
        let mut invite = String::new();
        BufReader::new(server.stdout.as_mut().ok_or("no output")?).read_line(&mut invite)?;
        let mut couriers = join_four(&invite.parse()?, assets.path(), || {})?;
        [WARM_UP, MEASURED].into_iter().for_each(|seconds| play(seconds, &mut couriers, || {}));
        check_the_fight(&couriers)?;
        megabytes(server.id(), "VmHWM")
    };
    let peak = measure();
    server.kill()?;
    server.wait()?;
    println!("  at most {:.0} MB resident", peak?);
    Ok(())
}
