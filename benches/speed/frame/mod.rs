//! The CPU's side of a whole frame, against bare Bevy's.

pub mod floor;
pub mod game;
mod recording;
pub mod turns;

use std::{env, path::Path};

use bevy::prelude::*;

use crate::{
    Job,
    driver::Driver,
    measure::{HZ, Times, median},
    speaker::Speaker,
};
use turns::{Sample, Worker};

const LEVELS: [&str; 5] = ["hideout", "rooftops", "tower", "skyway", "endless-1"];
const RUNS: usize = 5;
/// For the fight to start, and then of measuring.
const WARM_UP_FRAMES: u32 = 5 * HZ;
const FRAMES: u32 = 30 * HZ;
/// Short enough that both meet the machine in the same state, and long enough to warm its caches.
const FRAMES_IN_TURN: u32 = HZ;
/// Times the floor.
const LIMIT: f64 = 1.5;
const MOST_HITCH: f64 = 3.0;
/// Names levels, with commas between, to be run once each. It is for profiling.
const LEVEL_VARIABLE: &str = "PARAPET_BENCH_LEVEL";

pub fn against_the_floor() -> Result {
    let (driver, folder) = (Driver::find()?, tempfile::tempdir()?);
    let only = env::var(LEVEL_VARIABLE).ok();
    let (levels, runs) =
        only.as_deref().map_or((LEVELS.to_vec(), RUNS), |it| (it.split(',').collect(), 1));
    println!("  The median of {runs}, in ms. A hitch is the 99.9th percentile, over the mean.");
    println!("  level        mean  floor  ratio     p99  floor  ratio   hitch     GPU");
    let mut worst = [0.0_f64; 2];
    for level in levels {
        let recording = folder.path().join(format!("{level}.jsonl"));
        recording::record(level, WARM_UP_FRAMES + FRAMES, &recording)?;
        let runs = (0..runs).map(|_| run(&driver, &recording)).collect::<Result<Vec<_>>>()?;
        let [mean, p99] = [Times::mean, Times::p99].map(|figure| {
            let ratio = median(runs.iter().map(|(game, floor)| figure(&game.cpu) / figure(floor)));
            let game = median(runs.iter().map(|it| figure(&it.0.cpu))) / 1e3;
            let floor = median(runs.iter().map(|it| figure(&it.1))) / 1e3;
            (format!("{game:7.2}{floor:7.2}{ratio:7.2}"), ratio)
        });
        let hitch =
            median(runs.iter().map(|(game, _)| game.cpu.percentile(99.9) / game.cpu.mean()));
        let gpu = match runs.iter().all(|(game, _)| !game.gpu.is_empty()) {
            true => format!("{:.2}", median(runs.iter().map(|it| it.0.gpu.mean())) / 1e3),
            false => "-".into(),
        };
        println!("  {level:10}{} {}{hitch:8.2}{gpu:>8}", mean.0, p99.0);
        if hitch >= MOST_HITCH {
            println!("  That hitch should be under {MOST_HITCH}.");
        }
        worst = [worst[0].max(mean.1), worst[1].max(p99.1)];
    }
    println!("worst: {:.2} {:.2}", worst[0], worst[1]);
    match worst.iter().all(|ratio| *ratio <= LIMIT) {
        true => Ok(()),
        false => Err(format!("a frame may cost at most {LIMIT} times the floor").into()),
    }
}

fn run(driver: &Driver, recording: &Path) -> Result<(Sample, Times)> {
    let (folder, mut game, mut floor) =
        (tempfile::tempdir()?, driver.copy_of_this_program()?, driver.copy_of_this_program()?);
    let pipe = Speaker::connect(&mut game, folder.path())?;
    Job::Frames { recording: recording.into(), pipe }.give_to(&mut game)?;
    Job::FloorFrames.give_to(&mut floor)?;
    // The game is last, since its sound device is taken to have failed if it is left waiting.
    let (mut floor, mut game) = (Worker::start(floor)?, Worker::start(game)?);
    for _ in 0..FRAMES / FRAMES_IN_TURN {
        game.draw(FRAMES_IN_TURN)?;
        floor.draw(FRAMES_IN_TURN)?;
    }
    Ok((game.finish()?, floor.finish()?.cpu))
}
