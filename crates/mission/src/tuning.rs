//! The types of `tuning/mission.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{tuning_file, units::*};
use serde::Deserialize;

tuning_file!(MissionTuning, "tuning/mission.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MissionTuning {
    pub console: ConsoleTuning,
    pub siren: SirenTuning,
    pub goal_depth: Metres,
    pub score_interval: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConsoleTuning {
    pub reach: Metres,
    beats: u8,
}

impl ConsoleTuning {
    /// How many have sounded by that share of the work.
    pub fn beat(&self, share: f32) -> u8 {
        (share * f32::from(self.beats.max(1))) as u8
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SirenTuning {
    pub range: Metres,
    pub interval: Seconds,
}
