//! The types of `tuning/mission.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{
    avatar::{DrawnHand, Socket},
    mission::Console,
    tuning_file,
    units::*,
};
use serde::Deserialize;

tuning_file!(MissionTuning, "tuning/mission.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MissionTuning {
    pub console: ConsoleTuning,
    pub cable: CableTuning,
    pub siren: SirenTuning,
    pub goal_depth: Metres,
    pub score_interval: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConsoleTuning {
    reach: Metres,
    pub port_reach: Metres,
    beats: u8,
}

impl ConsoleTuning {
    pub fn is_touching(&self, hand: &DrawnHand, console: &Console) -> bool {
        match console.ports {
            Some(_) => {
                hand.holding.is_some_and(|it| it.1 == Socket::Cable)
                    && hand.pose.pos.distance(console.pad) < self.port_reach.0
            }
            None => hand.pose.pos.distance(console.pad) < self.reach.0,
        }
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CableTuning {
    pub length: Metres,
    pub reach: Metres,
    pub wrist: Xyz,
    pub tip: Spot,
}
