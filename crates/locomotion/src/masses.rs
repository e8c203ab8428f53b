//! The types of `tuning/mass_*.ron`.

use bevy::prelude::*;
use parapet_core::{
    avatar::Mass,
    data::{DataError, Files, Tuning},
    units::*,
};
use serde::Deserialize;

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
