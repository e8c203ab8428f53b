//! The speed with which a body leaves its last hold.

use bevy::prelude::*;
use parapet_core::{cue::CueKind, time::ease_fraction};

use super::hang::Hang;
use crate::{climbing::FlingTuning, mover::Moving};

/// What is left of the speed with which a bar was caught.
#[derive(Clone, Copy, Default)]
pub struct Momentum(pub Vec3);

impl Momentum {
    pub fn fade(&mut self, dt: f32, tuning: &FlingTuning) {
        self.0 *= 1.0 - ease_fraction(dt, tuning.momentum_fades.0);
    }
}

/// Returns whether it left with any real speed. A pull never takes it past the fastest fling, or
/// the speed that it had anyway.
pub fn fling(moving: &mut Moving, hang: &Hang) -> bool {
    let tuning = &moving.climbing.fling;
    let (way, speed) = (-moving.me.grips[hang.hand].throw).normalize_and_length();
    let speed = speed.min(tuning.speed_by_hand.peak());
    let pull = way * speed.lerp(tuning.speed_by_hand.at(speed), moving.settings.fling);
    // A reach by the stick is no speed of the body's own.
    let carried = if hang.to_go == Vec3::ZERO { hang.anchor_velocity } else { Vec3::ZERO };
    let is_onward = (carried + pull).dot(hang.momentum.0.normalize_or_zero()) > tuning.onward.0;
    let own = if is_onward { carried + hang.momentum.0 } else { carried };
    **moving.me.velocity =
        (own + pull).clamp_length_max(own.length().max(tuning.speed_by_hand.peak()));
    if pull.length() > tuning.heard_above.0 {
        moving.cue(CueKind::Fling);
    }
    moving.me.velocity.length() > tuning.heard_above.0
}
