//! The three masses, and how each of them falls.

use bevy::prelude::*;
use parapet_core::{
    Action, CueKind, DataError, Files, Mass, Mode, Tuning, ease_fraction, units::*,
};
use serde::Deserialize;

use crate::{
    Pace,
    mover::Moving,
    moves::{drag_above, ledge::Climb},
};

/// One of `tuning/mass_*.ron`. The default one explains each field.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MassTuning {
    pub walk_speed: MetresPerSecond,
    pub crouch_speed: MetresPerSecond,
    pub sprint_speed: MetresPerSecond,
    pub acceleration: MetresPerSecondSquared,
    pub friction: MetresPerSecondSquared,
    pub air_control: Fraction,
    pub jump_speed: MetresPerSecond,
    pub gravity: Gravity,
    pub hops: bool,
    pub staggers: bool,
    pub wind: Factor,
    pub lift: Fraction,
    pub step_time: Seconds,
    pub step_intensity: Factor,
    pub loudness: Decibels,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Gravity {
    Falls(MetresPerSecondSquared),
    Floats { sink: MetresPerSecond, rising: Seconds, falling: Seconds, drag: Seconds },
}

#[derive(Resource)]
pub struct Masses([MassTuning; 3]);

impl Masses {
    pub fn of(&self, mass: Mass) -> MassTuning {
        self.0[mass as usize]
    }
}

impl Tuning for Masses {
    fn load(files: &Files) -> Result<Self, DataError> {
        let load = |name| files.ron(&format!("tuning/mass_{name}.ron"));
        Ok(Self([load("default")?, load("light")?, load("heavy")?]))
    }
}

pub fn switch_mass(mut moving: Moving, mut pace: Single<&mut Pace>) {
    if moving.me.wish.pressed(&moving.input, Action::Mass) {
        let (next, cue) = match *moving.me.mass {
            Mass::Default => (Mass::Light, CueKind::MassLight),
            Mass::Light => (Mass::Heavy, CueKind::MassHeavy),
            Mass::Heavy => (Mass::Default, CueKind::MassDefault),
        };
        *moving.me.mass = next;
        pace.hop_bonus = 0.0;
        moving.cue(cue);
    }
}

pub fn fall(mut moving: Moving, climb: Single<&Climb>) {
    if *moving.me.mode == Mode::Glide || climb.is_active() {
        return;
    }
    let (dt, mass, tuning) = (moving.clock.dt, moving.mass(), &moving.tuning);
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
