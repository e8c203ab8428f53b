//! The types of `tuning/mission.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{avatar::DrawnHand, mission::Console, tuning_file, units::*};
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
    reach: Metres,
    beats: u8,
}

impl ConsoleTuning {
    pub fn is_touching(&self, hand: &DrawnHand, console: &Console) -> bool {
        hand.pose.pos.distance(console.pad) < self.reach.0
    }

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
