//! Copes with a body that has been put somewhere, and did not travel there.

use bevy::prelude::*;
use bevy_rapier3d::parry::shape::Capsule;

use crate::{
    footing::{TOUCHING, find_floor},
    mover::Moving,
    moves::jump::JumpGrace,
};

/// A body that has been put somewhere else does not stand on the floor that it left.
pub fn notice_relocation(moving: &mut Moving, grace: &mut JumpGrace) {
    let body = *moving.me.body;
    if body.feet.distance(moving.me.footing.left_at) > body.step_height {
        let least_upness = moving.tuning.least_upness();
        let floor = find_floor(moving.solids, &body, TOUCHING, least_upness);
        moving.me.footing.floor = floor.map(|floor| floor.normal);
        moving.me.footing.is_wedged = false;
        *grace = JumpGrace::default();
    }
}

/// Moves a body that has been put inside something to the nearest free place.
pub fn free_from_solids(moving: &mut Moving) {
    /// Metres of overlap that rounding could not explain.
    const DEEP: f32 = 0.05;
    const WAYS: [Vec3; 5] = [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
    /// Each is a quarter farther than the last, so the last is over a kilometre away.
    const TRIES: i32 = 45;
    let (capsule, centre) = moving.me.body.capsule();
    let core = Capsule { radius: (capsule.radius - DEEP).max(DEEP), ..capsule };
    if moving.solids.overlaps(&core, centre) {
        let mut shifts =
            (0..TRIES).flat_map(|nth| WAYS.map(|way| way * 2.0 * DEEP * 1.25_f32.powi(nth)));
        if let Some(shift) = shifts.find(|&shift| !moving.solids.overlaps(&capsule, centre + shift))
        {
            moving.relocation = Some(moving.me.body.feet + shift);
        }
    }
}
