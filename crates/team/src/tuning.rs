//! The types of `tuning/team.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{tuning_file, units::*};
use serde::Deserialize;

tuning_file!(TeamTuning, "tuning/team.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TeamTuning {
    pub marker: MarkerTuning,
    pub regroup: RegroupTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkerTuning {
    pub range: Metres,
    pub guard_margin: Metres,
    pub lasts: Seconds,
    pub least_interval: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegroupTuning {
    pub least_distance: Metres,
    pub beside: Metres,
    pub step: Metres,
}
