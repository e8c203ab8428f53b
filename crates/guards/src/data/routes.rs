//! The types of `tuning/routes.ron`, and the moves that a route may use.

use std::num::NonZeroU8;

use bevy::prelude::*;
use parapet_core::{
    data::{DataError, Files, Tuning},
    units::*,
};
use serde::Deserialize;

use super::courier::CourierAbilities;

/// How far each move may go. Zero, the default, rules it out. None goes farther than a courier can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MoveLimits {
    /// How far below its take-off any move may land.
    pub drop: Metres,
    /// From take-off to landing, which is about 1.5 m more than the gap.
    pub jump: Metres,
    /// The height of an obstacle.
    pub vault: Metres,
    /// The height of a ledge.
    pub climb: Metres,
    pub ladder: Metres,
    /// Whether a guard's map grows to follow a chase.
    pub follows: bool,
}

impl MoveLimits {
    /// Whatever a courier can do.
    pub const COURIER: Self = {
        let any = Metres(f32::MAX);
        Self { drop: any, jump: any, vault: any, climb: any, ladder: any, follows: true }
    };

    pub(crate) fn has_any(&self) -> bool {
        [self.drop, self.jump, self.vault, self.climb, self.ladder].iter().any(|it| it.0 > 0.0)
    }
}

#[derive(Resource, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RouteTuning {
    pub search: SearchTuning,
    pub motion: MotionTuning,
    pub effort: Metres,
    pub mapping: MappingTuning,
    #[serde(skip)]
    pub courier: CourierAbilities,
}

impl Tuning for RouteTuning {
    fn load(files: &Files) -> Result<Self, DataError> {
        Ok(Self { courier: CourierAbilities::load(files)?, ..files.ron("tuning/routes.ron")? })
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SearchTuning {
    pub spacing: Metres,
    pub stride: Metres,
    pub rim_reach: Metres,
    pub landings_tried: u8,
    pub longest_jump: Metres,
    pub longest_vault: Metres,
    pub deepest_drop: Metres,
    pub jump_share: Fraction,
    pub longest_run_up: Metres,
    pub fewest_rungs: u8,
    pub longest_rung: Metres,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MotionTuning {
    pub pace: MetresPerSecond,
    pub jump_pace: MetresPerSecond,
    pub least_leap: MetresPerSecond,
    pub drift: MetresPerSecond,
    pub vault_lead: Metres,
    pub hang: Metres,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MappingTuning {
    pub at_load: u16,
    pub at_once: NonZeroU8,
    pub near: Metres,
}
