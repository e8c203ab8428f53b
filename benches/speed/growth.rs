//! How a solo game's cost grows with its level.

use std::{
    env,
    process::{Command, Stdio},
};

use bevy::prelude::*;
use parapet::Start;

use crate::{
    Job,
    courier::Courier,
    measure::{HZ, median, own_megabytes},
    scene::Scene,
};

/// A ratio of differences is noisy, so it is taken from medians.
const ROUNDS: usize = 3;

fn play(courier: &mut Courier, seconds: u32) {
    courier.start_counting();
    (0..seconds * HZ).for_each(|_| courier.play_frame());
}

/// It has the process to itself, so that the memory is that scene's alone.
pub fn measure_one(scene: Scene) -> Result {
    let mut courier = Courier::new(Start::new("busy", Some(scene.write()?.path()))?)?;
    [10, 30].into_iter().for_each(|seconds| play(&mut courier, seconds));
    courier.check_the_fight(scene.guards)?;
    println!("{:?}", [courier.times.mean(), own_megabytes()?]);
    Ok(())
}

fn cost_of(scene: Scene) -> Result<[f64; 2]> {
    let mut copy = Command::new(env::current_exe()?);
    Job::Scene(scene).give_to(copy.stderr(Stdio::inherit()))?;
    Ok(serde_json::from_slice(&copy.output()?.stdout)?)
}

pub fn tenfold() -> Result {
    let (busy, wide) = (Scene::BUSY, Scene { lots: (22, 22), ..Scene::BUSY });
    for (name, small, large) in [
        ("32 to 320 guards", busy, Scene { guards: 320, ..busy }),
        ("200 to 2,000 cars", wide, Scene { cars: 2000, ..wide }),
        ("81 to 810 lots", Scene { lots: (9, 9), ..busy }, Scene { lots: (27, 30), ..busy }),
    ] {
        let ([time, memory], [more_time, more_memory]) = (cost_of(small)?, cost_of(large)?);
        println!(
            "  {name}: {time:.0} to {more_time:.0} µs, × {:.1}; \
             {memory:.0} to {more_memory:.0} MB, × {:.1}",
            more_time / time,
            more_memory / memory
        );
    }
    let rounds = (0..ROUNDS).map(|_| {
        let [none, few, many] = [0, 32, 320].map(|guards| cost_of(Scene { guards, ..busy }));
        Ok([none?[0], few?[0], many?[0]])
    });
    let rounds = rounds.collect::<Result<Vec<_>>>()?;
    let [none, few, many] = [0, 1, 2].map(|nth| median(rounds.iter().map(|it| it[nth])));
    println!(
        "  32 to 320 guards, less the {none:.0} µs with none: {:.0} to {:.0} µs, × {:.1}",
        few - none,
        many - none,
        (many - none) / (few - none)
    );
    Ok(())
}
