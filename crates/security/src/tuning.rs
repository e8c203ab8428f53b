//! The types of `tuning/security.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{tuning_file, units::*};
use serde::Deserialize;

tuning_file!(SecurityTuning, "tuning/security.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SecurityTuning {
    pub lamp_health: HitPoints,
    pub device_health: HitPoints,
    pub beam: BeamTuning,
    pub alarm: AlarmTuning,
    pub explains_every: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeamTuning {
    pub noise: Metres,
    pub rests_for: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AlarmTuning {
    pub help_after: Seconds,
    pub lockdown_after: Seconds,
    pub stands_down_after: Seconds,
    pub calls_every: Seconds,
}
