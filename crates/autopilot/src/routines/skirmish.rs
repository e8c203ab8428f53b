//! An endless fight that uses everything which the network must keep in step.

use bevy::prelude::*;
use parapet_core::{avatar::Mode, id::Id};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::{geometry::way_of, pilot::Pilot, stuck::Outcome, targets::Strafe};

pub async fn run(pilot: &mut Pilot, seed: u64) -> Outcome {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    pilot.strafe = Some(Strafe::about(pilot.pos(), way_of(pilot.yaw).perp()));
    loop {
        // The server may take a gun away at any time, and the pouch may be empty.
        if act(pilot, &mut rng).await.is_err() {
            pilot.hand_targets = default();
            pilot.let_go(pilot.off_hand()).await?;
        }
    }
}

async fn act(pilot: &mut Pilot, rng: &mut ChaCha8Rng) -> Outcome {
    let tuning = pilot.tuning.skirmish;
    if !pilot.is_armed() {
        fetch_gun(pilot, rng).await
    } else if !pilot.gun()?.chambered {
        pilot.reload().await
    } else if rng.random::<f32>() < tuning.drop_chance.0 {
        pilot.let_go(pilot.main_hand).await
    } else if let Some(guard) = choose_target(pilot, rng) {
        fire_burst(pilot, guard).await
    } else {
        pilot.step_for(tuning.pause_time.0).await
    }
}

/// One that a partner may be reaching for too.
async fn fetch_gun(pilot: &mut Pilot, rng: &mut ChaCha8Rng) -> Outcome {
    pilot.grips[pilot.main_hand] = 0.0;
    pilot.step().await?;
    let near: Vec<Vec3> = (pilot.free_guns().map(|gun| gun.pose.pos))
        .filter(|pos| pos.distance(pilot.pos()) < pilot.tuning.skirmish.fetch_within.0)
        .collect();
    match near.choose(rng) {
        Some(&pos) => pilot.grab(pilot.over(pos)).await,
        None => Ok(()),
    }
}

fn choose_target(pilot: &Pilot, rng: &mut ChaCha8Rng) -> Option<Id> {
    let (tuning, mut living) = (pilot.tuning.skirmish, pilot.living_guards());
    if living.len() <= tuning.spared_guards || pilot.me().mode == Mode::Down {
        return None;
    }
    living.truncate(tuning.nearest_guards);
    living.choose(rng).map(|guard| guard.id)
}

async fn fire_burst(pilot: &mut Pilot, guard: Id) -> Outcome {
    let (tuning, side) = (pilot.tuning.skirmish, pilot.main_hand);
    aim_at_chest(pilot, guard)?;
    pilot.step_for(tuning.aim_time.0).await?;
    let end = pilot.elapsed + f64::from(tuning.burst_time.0);
    while pilot.elapsed < end {
        aim_at_chest(pilot, guard)?;
        let seconds = pilot.tuning.look_every.0;
        pilot.step_with(seconds, |controls| controls.hands[side].trigger = 1.0).await?;
    }
    pilot.step_for(tuning.pause_time.0).await
}

fn aim_at_chest(pilot: &mut Pilot, guard: Id) -> Outcome {
    let guard = pilot.guard(guard)?;
    pilot.aim(*guard.bones.get("chest").unwrap_or(&guard.pos))
}
