//! Writes a whole contract from a seed, as the text of a level file.

mod generator;
mod populate;
mod roof;
mod route;
mod text;
mod tuning;

use bevy::prelude::*;
use parapet_core::data::{DataError, Files};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use generator::Generator;
use text::xyz;

pub fn endless_level(seed: u64) -> String {
    format!("endless-{seed}")
}

pub fn seed_of_endless(level: &str) -> Option<u64> {
    level.strip_prefix("endless-")?.parse().ok()
}

pub fn write(files: &Files, seed: u64) -> Result<String, DataError> {
    let mut generator = Generator {
        tuning: files.ron("tuning/endless.ron")?,
        rng: ChaCha8Rng::seed_from_u64(seed),
        lists: default(),
    };
    let roofs = generator.generate_route();
    let last = roofs.len() - 1;
    // The core is near the end, so that it has to be carried, and a console guards the way to it.
    let (console, core) = (generator.rng.random_range(2..last - 3), last - 2);
    let has_core = generator.rng.random_ratio(2, 3);
    for (nth, roof) in roofs.iter().enumerate() {
        let has_objective = nth == console || nth == core;
        generator.add_cover(roof);
        if has_objective || nth % 2 == 1 && nth < last {
            generator.post_guards(roof, has_objective);
        } else {
            generator.add_supplies(roof, nth == 0);
        }
    }
    let first = generator.add_job(&roofs[console]);
    let pickup = format!("at: {}, radius: Metres(6.0)", xyz(roofs[last].middle));
    generator.put("helipad", roofs[last].middle, Vec3::NEG_Z, "");
    if has_core {
        generator.add_objective(
            "Take the data core",
            format!("Take((at: {}))", xyz(roofs[core].middle)),
        );
        generator.add_objective("Carry it to the pad", format!("Deliver({pickup})"));
    } else {
        generator.add_job(&roofs[core]);
        generator.add_objective("Get everyone to the pad", format!("Leave({pickup})"));
    }
    let ending = if has_core { "carry out a data core" } else { "get to the pad" };
    Ok(generator.finish(seed, &roofs, &format!("{} and {ending}", first.to_lowercase())))
}
