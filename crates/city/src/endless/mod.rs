//! Writes a whole contract from a seed, as the text of a level file.

mod furnish;
mod text;
mod tuning;
mod way;

use bevy::prelude::*;
use parapet_core::data::{DataError, Files};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use text::{Lists, xyz};
use tuning::EndlessTuning;

pub fn endless_level(seed: u64) -> String {
    format!("endless-{seed}")
}

pub fn seed_of_endless(level: &str) -> Option<u64> {
    level.strip_prefix("endless-")?.parse().ok()
}

struct Writer {
    tuning: EndlessTuning,
    rng: ChaCha8Rng,
    lists: Lists,
}

fn pick(names: &[String], rng: &mut ChaCha8Rng) -> String {
    names.choose(rng).cloned().unwrap_or_default()
}

pub fn write(files: &Files, seed: u64) -> Result<String, DataError> {
    let mut writer = Writer {
        tuning: files.ron("tuning/endless.ron")?,
        rng: ChaCha8Rng::seed_from_u64(seed),
        lists: default(),
    };
    let roofs = writer.lay_way();
    let last = roofs.len() - 1;
    // The core is near the end, so that it has to be carried, and a console guards the way to it.
    let (console, core) = (writer.rng.random_range(2..last - 3), last - 2);
    let has_core = writer.rng.random_ratio(2, 3);
    for (nth, roof) in roofs.iter().enumerate() {
        let has_objective = nth == console || nth == core;
        writer.furnish(roof);
        if has_objective || nth % 2 == 1 && nth < last {
            writer.post_guards(roof, has_objective);
        } else {
            writer.offer_rest(roof, nth == 0);
        }
    }
    let first = writer.add_job(&roofs[console]);
    let pickup = format!("at: {}, radius: Metres(6.0)", xyz(roofs[last].middle));
    writer.put("helipad", roofs[last].middle, Vec3::NEG_Z, "");
    if has_core {
        writer.add_objective(
            "Take the data core",
            format!("Take((at: {}))", xyz(roofs[core].middle)),
        );
        writer.add_objective("Carry it to the pad", format!("Deliver({pickup})"));
    } else {
        writer.add_job(&roofs[core]);
        writer.add_objective("Get everyone to the pad", format!("Leave({pickup})"));
    }
    let ending = if has_core { "carry out a data core" } else { "get to the pad" };
    Ok(writer.finish(seed, &roofs, &format!("{} and {ending}", first.to_lowercase())))
}
