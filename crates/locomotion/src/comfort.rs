//! The types of `tuning/comfort.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{tuning_file, units::*};
use serde::Deserialize;

tuning_file!(ComfortTuning, "tuning/comfort.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ComfortTuning {
    turn_dead_zone: Fraction,
    pub turn_vignette: Fraction,
    pub teleport: TeleportTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TeleportTuning {
    pub speed: MetresPerSecond,
    pub gravity: MetresPerSecondSquared,
    pub longest: Seconds,
    pub highest: Metres,
    pub lowest: Metres,
    pub pace: MetresPerSecond,
    pub least_rest: Seconds,
}

impl ComfortTuning {
    /// −1..1: the share of its full speed at which a stick turns smoothly.
    pub fn turning(&self, stick: f32) -> f32 {
        let dead = self.turn_dead_zone.0;
        ((stick.abs() - dead).max(0.0) / (1.0 - dead).max(f32::EPSILON)).copysign(stick)
    }
}
