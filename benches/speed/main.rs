//! The figures in `docs/performance.md`. `cargo bench --bench speed -- NAME` takes only some.

mod busy;
mod clocks;
mod courier;
mod flight;
mod floor;
mod growth;
mod hours;
mod laps;
mod measure;
mod render;
mod scene;
mod view;

use std::env;

use bevy::prelude::*;

const BENCHMARKS: [(&str, fn() -> Result); 5] = [
    ("busy", busy::against_the_floor),
    ("server", busy::server_memory),
    ("render", render::render),
    ("tenfold", growth::tenfold),
    ("hours", hours::hours),
];

fn main() -> Result {
    if let Ok(scene) = env::var(growth::SCENE_VARIABLE) {
        return growth::measure_one(&scene);
    }
    if let Ok(pipe) = env::var(hours::SPEAKER_VARIABLE) {
        return hours::play(&pipe);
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
