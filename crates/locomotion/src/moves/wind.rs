//! What the level does to a player in the air: wind, and boost rings.

use bevy::prelude::*;
use parapet_core::{
    avatar::Mode,
    cue::CueKind,
    level::{BoostRing, Wind},
    math::Pose,
};

use super::glide::Glider;
use crate::mover::Moving;

pub fn blow(moving: &mut Moving, winds: &Query<(&Wind, &Pose)>) {
    if matches!(*moving.me.mode, Mode::Climb | Mode::Zip) {
        return;
    }
    let middle = Pose::at(moving.middle());
    let around = winds
        .iter()
        .filter(|&(wind, &pose)| middle.within(pose).pos.abs().cmple(wind.size / 2.0).all());
    let push: Vec3 = around.map(|(wind, _)| wind.acceleration).sum();
    let change = push * moving.mass().wind.0 * moving.clock.dt;
    let fastest = moving.tuning.fastest_fall.0.max(moving.me.velocity.length());
    **moving.me.velocity = (**moving.me.velocity + change).clamp_length_max(fastest);
}

/// A ring is passed when this step's path crosses its disc, from either side.
pub fn pass_rings(moving: &mut Moving, glider: &Glider, rings: &Query<(&BoostRing, &Pose)>) {
    for (ring, &pose) in rings {
        let [from, to] = [moving.me.footing.middle_at_start, moving.middle()]
            .map(|at| Pose::at(at).within(pose).pos);
        let crosses = (from.z < 0.0) != (to.z < 0.0);
        if crosses && from.lerp(to, from.z / (from.z - to.z)).length() <= ring.radius {
            moving.me.meters.glide_power = 1.0;
            if let Some(nose) = glider.nose() {
                let shortfall = moving.tuning.glide.top_speed.0 - moving.me.velocity.dot(nose);
                **moving.me.velocity += nose * shortfall.max(0.0);
            }
            moving.cue(CueKind::Boost);
        }
    }
}
