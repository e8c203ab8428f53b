//! The types of `tuning/combat.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{Graph, Zone, tuning_file, units::*};
use serde::Deserialize;

tuning_file!(CombatTuning, "tuning/combat.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CombatTuning {
    head_multiplier: Factor,
    pub history: Seconds,
    pub recovery: Seconds,
    pub heavy_landing: ShockwaveTuning,
    pub player: PlayerTuning,
    pub target: TargetTuning,
}

impl CombatTuning {
    pub fn multiplier(&self, zone: Zone) -> f32 {
        match zone {
            Zone::Head => self.head_multiplier.0,
            Zone::Torso => 1.0,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerTuning {
    pub health: HitPoints,
    pub head: Xyz,
    pub torso_width: Metres,
    pub torso_depth: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TargetTuning {
    pub health: HitPoints,
    pub boxes: Vec<ZoneBox>,
    pub fallen_tilt: Degrees,
    pub fall_time: Seconds,
    pub rise_time: Seconds,
    pub most_marks: usize,
    pub marks_last: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZoneBox {
    pub zone: Zone,
    pub centre: Xyz,
    pub size: Xyz,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShockwaveTuning {
    pub damage_by_distance: Graph<Metres, HitPoints>,
    pub height: Metres,
    pub reach_slack: Metres,
    pub least_interval: Seconds,
}
