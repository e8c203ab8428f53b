//! What things at rest add to a frame. The frame has no fight and no sound to hide them behind.

use bevy::prelude::*;
use parapet::Start;
use parapet_core::{Controls, Frame, level::Dormant};

use crate::{
    Job,
    driver::Driver,
    frame::turns::{self, Worker},
    headset, loading,
    measure::{FRAME, HZ, median},
    scene::Scene,
    view::with_view,
};

const THINGS: u16 = 2000;
const RUNS: usize = 5;
/// Each is of one second, in which the player turns right round.
const TURNS: u32 = 20;
const MOST_ADDED: f64 = 0.05;

pub fn against_none() -> Result {
    let driver = Driver::find()?;
    let start = |things| {
        let mut copy = driver.copy_of_this_program()?;
        Job::Things(things).give_to(&mut copy)?;
        Worker::start(copy)
    };
    let run = |_| {
        let (mut bare, mut strewn) = (start(0)?, start(THINGS)?);
        for _ in 0..TURNS {
            bare.draw(HZ)?;
            strewn.draw(HZ)?;
        }
        Ok([bare.finish()?.cpu.mean(), strewn.finish()?.cpu.mean()])
    };
    let runs = (0..RUNS).map(run).collect::<Result<Vec<_>>>()?;
    let [bare, strewn] = [0, 1].map(|nth| median(runs.iter().map(|it| it[nth])));
    let added = median(runs.iter().map(|it| it[1] / it[0] - 1.0));
    println!("  {bare:.0} µs with none, {strewn:.0} µs with {THINGS}: {:+.1}%", 100.0 * added);
    match added < MOST_ADDED {
        true => Ok(()),
        false => Err(format!("they may add at most {}%", 100.0 * MOST_ADDED).into()),
    }
}

pub fn draw_in_turns(things: u16) -> Result {
    let assets = Scene { guards: 0, things, ..Scene::BUSY }.write()?;
    let start = Start::new("busy", Some(assets.path()))?;
    let mut game = with_view(start, |app| _ = app.add_plugins(headset::plugin))?;
    loading::wait(&mut game, || Ok(()))?;
    let mut controls = Controls::default();
    let mut draw = || {
        controls.head.rot *= Quat::from_rotation_y(std::f32::consts::TAU / HZ as f32);
        let frame =
            Frame { duration: FRAME.as_secs_f64(), controls: controls.clone(), ..default() };
        headset::draw(&mut game, frame)
    };
    (0..5 * HZ).try_for_each(|_| draw().map(drop))?;
    turns::answer(draw)?;
    let world = game.world_mut();
    match world.query::<&Dormant>().iter(world).len() == usize::from(things) {
        true => Ok(()),
        false => Err("some were not at rest".into()),
    }
}
