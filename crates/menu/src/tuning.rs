//! The types of `tuning/menu.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{tuning_file, units::*};
use serde::Deserialize;

tuning_file!(MenuTuning, "tuning/menu.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MenuTuning {
    pub distance: (Metres, Metres),
    pub within_reach: Metres,
    pub finger: (Metres, Metres, Metres),
    pub left_behind: (Metres, Degrees),
    pub dip: Degrees,
    pub board: (Metres, Metres),
    pub trigger: (Fraction, Fraction),
    pub settles_in: Seconds,
    pub cease_fire: Seconds,
    pub wrist_touch: (Metres, Seconds, Degrees),
}
