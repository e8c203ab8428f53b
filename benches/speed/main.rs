//! The figures in `docs/performance.md`. `cargo bench --bench speed -- NAME` takes only some.

mod busy;
mod courier;
mod driver;
mod flight;
mod floor;
mod frame;
mod growth;
mod headset;
mod hours;
mod laps;
mod loading;
mod measure;
mod render;
mod scene;
mod speaker;
mod things;
mod view;

use std::{
    env,
    path::PathBuf,
    process::{Command, ExitCode},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

const BENCHMARKS: [(&str, fn() -> Result); 7] = [
    ("busy", busy::against_the_floor),
    ("server", busy::server_memory),
    ("render", render::render),
    ("tenfold", growth::tenfold),
    ("hours", hours::hours),
    ("things", things::against_none),
    ("frame", frame::against_the_floor),
];

/// The part of a benchmark that a copy of this program does, in a process of its own.
#[derive(Serialize, Deserialize)]
enum Job {
    Scene(scene::Scene),
    /// With the pipe that its sound goes to.
    Hours(Option<PathBuf>),
    Levels,
    Frames {
        recording: PathBuf,
        pipe: PathBuf,
    },
    FloorFrames,
    /// How many.
    Things(u16),
}

impl Job {
    const VARIABLE: &str = "PARAPET_BENCH_JOB";

    fn give_to(&self, copy: &mut Command) -> Result {
        copy.env(Self::VARIABLE, serde_json::to_string(self)?);
        Ok(())
    }

    fn run(self) -> Result {
        match self {
            Self::Scene(scene) => growth::measure_one(scene),
            Self::Hours(pipe) => hours::play(pipe.as_deref()),
            Self::Levels => render::load_and_fly(),
            Self::Frames { recording, pipe } => frame::game::draw_in_turns(&recording, &pipe),
            Self::Things(count) => things::draw_in_turns(count),
            Self::FloorFrames => frame::floor::draw_in_turns(),
        }
    }
}

fn main() -> ExitCode {
    run().inspect_err(|why| eprintln!("{why}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result {
    if let Ok(job) = env::var(Job::VARIABLE) {
        return serde_json::from_str::<Job>(&job)?.run();
    }
    let wanted: Vec<_> = env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    if let Some(name) = wanted.iter().find(|name| BENCHMARKS.iter().all(|it| it.0 != *name)) {
        return Err(format!("`{name}` is none of {:?}", BENCHMARKS.map(|it| it.0)).into());
    }
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            println!("\n{name}");
            run()?;
        }
    }
    Ok(())
}
