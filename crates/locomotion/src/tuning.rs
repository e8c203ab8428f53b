//! The types of `tuning/movement.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{tuning_file, units::*};
use serde::Deserialize;

tuning_file!(MovementTuning, "tuning/movement.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MovementTuning {
    pub walk_speed: MetresPerSecond,
    pub crouch_speed: MetresPerSecond,
    pub sprint_speed: MetresPerSecond,
    pub sprint_blend: Seconds,
    pub acceleration: MetresPerSecondSquared,
    pub air_control: Fraction,
    pub gravity: MetresPerSecondSquared,
    pub jump_speed: MetresPerSecond,
    pub coyote_time: Seconds,
    pub jump_buffer: Seconds,
    pub steepest_floor: Degrees,
    pub step_time: Seconds,
    pub turn_threshold: Fraction,
}
