//! The types of `tuning/tactics.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{tuning_file, units::*};
use serde::Deserialize;

use super::GuardTuning;

tuning_file!(TacticsTuning, "tuning/tactics.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TacticsTuning {
    pub judges_range: Fraction,
    pub shelter: ShelterTuning,
    pub places: FiringPlaceTuning,
    pub flank: FlankTuning,
    pub calls: CallTuning,
    pub alarm: RaiseTuning,
}

impl TacticsTuning {
    /// How far off a guard thinks that an unseen shooter is.
    pub fn judge_range(&self, distance: f32, tuning: &GuardTuning) -> f32 {
        tuning.duty.shot_came_from.0.max(distance * self.judges_range.0)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShelterTuning {
    pub hides_for: Seconds,
    pub peeks_for: Seconds,
    pub pinned_for: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FiringPlaceTuning {
    pub rings: Vec<Metres>,
    pub bearings: u8,
    pub slack: (Metres, Metres),
    pub longest_walk: Metres,
    pub most_paths_tried: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlankTuning {
    pub same_enemy_within: Metres,
    pub least_angle: Degrees,
    pub gives_up_after: Seconds,
    pub every: Seconds,
    pub clear_for: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CallTuning {
    pub answered_by: usize,
    pub evidence_answered_by: usize,
    pub farthest_walk: Metres,
    pub support_within: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RaiseTuning {
    pub panel_within: Metres,
    pub stands_off: Metres,
    pub press: Seconds,
    pub call: Seconds,
    pub fights_within: Metres,
}
