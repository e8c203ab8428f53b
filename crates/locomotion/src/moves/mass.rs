//! Changing mass, and how each mass falls.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Mass, Mode},
    cue::CueKind,
    input::Action,
    time::ease_fraction,
};

use super::{climb::Climb, drag_above, walk::SpeedLimit};
use crate::{masses::Gravity, mover::Moving};

pub fn switch_mass(moving: &mut Moving, limit: &mut SpeedLimit) {
    if moving.me.wish.pressed(moving.input, Action::Mass) {
        let (next, cue) = match *moving.me.mass {
            Mass::Default => (Mass::Light, CueKind::MassLight),
            Mass::Light => (Mass::Heavy, CueKind::MassHeavy),
            Mass::Heavy => (Mass::Default, CueKind::MassDefault),
        };
        *moving.me.mass = next;
        limit.hop_bonus = 0.0;
        moving.cue(cue);
    }
}

pub fn fall(moving: &mut Moving, climb: &Climb) {
    if *moving.me.mode == Mode::Glide || climb.is_active() {
        return;
    }
    let (dt, mass, tuning) = (moving.clock.dt, moving.mass(), moving.tuning);
    let mut velocity = **moving.me.velocity;
    let is_rising = velocity.y > 0.0;
    match mass.gravity {
        Gravity::Falls(gravity) => {
            let share = match *moving.me.mode {
                Mode::Wall if is_rising => tuning.wall.rising_gravity.0,
                Mode::Wall => tuning.wall.falling_gravity.0,
                _ => 1.0,
            };
            let fastest = tuning.fastest_fall.0.max(-velocity.y);
            velocity.y = (velocity.y - gravity.0 * share * dt).max(-fastest);
        }
        Gravity::Floats { sink, rising, falling, drag } => {
            let ease = if is_rising { rising } else { falling };
            velocity.y = velocity.y.lerp(-sink.0, ease_fraction(dt, ease.0));
            velocity = drag_above(velocity, mass.sprint_speed.0, ease_fraction(dt, drag.0));
        }
    }
    **moving.me.velocity = velocity;
}
