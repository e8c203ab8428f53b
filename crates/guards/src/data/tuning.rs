//! The types of `tuning/guards.ron`: what all kinds of guard have in common.

use std::num::NonZeroU32;

use bevy::prelude::*;
use parapet_core::{curve::Curve, physics::Acoustics, settings::Difficulty, tuning_file, units::*};
use serde::Deserialize;

tuning_file!(GuardTuning, "tuning/guards.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardTuning {
    pub sight: SightTuning,
    pub hearing: HearingTuning,
    pub suspicion: SuspicionTuning,
    pub duty: BehaviourTuning,
    pub fight: FightTuning,
    pub radio: RadioTuning,
    #[serde(rename = "travel")]
    pub movement: GuardMovementTuning,
    pub flight: FlightTuning,
    pub mesh: MeshTuning,
    pub spoils_reach: Metres,
    pub easy: DifficultyScale,
    pub normal: DifficultyScale,
    pub hard: DifficultyScale,
}

impl GuardTuning {
    pub fn difficulty_scale(&self, difficulty: Difficulty) -> &DifficultyScale {
        match difficulty {
            Difficulty::Easy => &self.easy,
            Difficulty::Normal => &self.normal,
            Difficulty::Hard => &self.hard,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SightTuning {
    pub ticks_between_looks: std::num::NonZeroU8,
    pub at_edge: Fraction,
    pub sneaking: Fraction,
    pub searching: Factor,
    pub loyalty: Factor,
    pub fighting_cone: Degrees,
    pub touch: Metres,
    pub body_within: Fraction,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HearingTuning {
    pub raised: Metres,
    pub through_wall: Fraction,
    pub through_door: Fraction,
    pub through_pane: Fraction,
    pub per_bend: Metres,
    pub step: (Fraction, Fraction),
    pub thing: (Fraction, Fraction),
    pub most: Fraction,
    pub near_miss: Metres,
    pub work_per_second: u32,
    pub most_work: u32,
    pub same_noise_within: Metres,
    pub most_waiting: u8,
    pub longest_wait: Seconds,
}

impl HearingTuning {
    pub fn acoustics(&self) -> Acoustics {
        Acoustics {
            through_wall: self.through_wall.0,
            through_door: self.through_door.0,
            through_pane: self.through_pane.0,
            per_bend: self.per_bend.0,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SuspicionTuning {
    pub turns_at: Fraction,
    pub investigates_at: Fraction,
    pub fades_in: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BehaviourTuning {
    pub pause: Seconds,
    pub scan_time: Seconds,
    pub stare: Seconds,
    pub stops_short: Metres,
    pub look_round: Seconds,
    pub look_round_by: Degrees,
    pub search_time: Seconds,
    pub search_radius: Metres,
    pub search_pause: Seconds,
    pub shot_came_from: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FightTuning {
    pub loses_after: Seconds,
    pub hides_for: (Seconds, Seconds),
    pub peeks_for: Seconds,
    pub nearest_threat: Metres,
    pub cover_depth: Metres,
    pub step_out: Metres,
    pub most_places_tried: usize,
    pub circles_by: Degrees,
    pub holds_fire_beyond: Degrees,
    pub miss_by_speed: Curve<MetresPerSecond, Metres>,
    pub fires_from_below_eyes: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RadioTuning {
    pub delay: Seconds,
    pub interval: Seconds,
    pub range: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardMovementTuning {
    pub acceleration: MetresPerSecondSquared,
    pub neck_turns: Degrees,
    pub arrives_within: Metres,
    pub spacing: Metres,
    pub makes_room_at: MetresPerSecond,
    pub avoids_door_from: Metres,
    pub steps_back_at: MetresPerSecond,
    pub gravity: MetresPerSecondSquared,
    pub drone_height: Metres,
    pub drone_detours: Vec<Metres>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlightTuning {
    pub longest_detour: Metres,
    pub work_per_tick: NonZeroU32,
    pub most_work: u32,
    pub same_goal_within: Metres,
    pub most_setbacks: u8,
    pub nearest_station: Metres,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MeshTuning {
    pub roam: Xyz,
    pub widest: Metres,
    pub cell: Metres,
    pub cell_height: Metres,
    pub radius: Metres,
    pub height: Metres,
    pub step: Metres,
    pub steepest: Degrees,
    pub cover_spacing: Metres,
    pub mapped_within: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DifficultyScale {
    pub notice: Factor,
    pub warning: Factor,
    pub spread: Factor,
    pub damage: Factor,
}

impl MeshTuning {
    /// How far across and up a point may be from the mesh, and still count as on it.
    pub fn reach(&self) -> Vec2 {
        Vec2::new(self.radius.0, self.step.0) * 2.0
    }
}
