//! A player's state, as other crates, other machines and recordings have it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::moves::Moves;
use crate::{
    id::Id,
    math::{Pose, Sided},
};

/// A player as drawn, in world space. Everyone in the game has one. A new field goes in
/// [`Self::FIELDS`] too, with a serde default for the recordings that lack it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Avatar {
    pub feet: Vec3,
    /// As [`Body::heading`].
    pub heading: f32,
    pub head: Pose,
    pub hands: Sided<DrawnHand>,
    pub moves: Moves,
    pub build: BodySize,
}

impl Avatar {
    pub fn holds(&self, item: Id) -> bool {
        [self.hands.left, self.hands.right]
            .iter()
            .any(|hand| hand.holding.is_some_and(|it| it.0 == item))
    }

    /// Between the shoulder blades, where a partner's grapple takes hold.
    pub fn harness(&self) -> Vec3 {
        self.feet.lerp(self.head.pos, 0.8)
    }
}

/// A player's calibrated size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodySize {
    /// Standing.
    pub eye_height: f32,
    /// Their arms' length, as a share of the average for that height.
    pub arm_scale: f32,
}

impl BodySize {
    pub const USUAL_EYE_HEIGHT: f32 = 1.7;
    pub const EYE_HEIGHTS: std::ops::RangeInclusive<f32> = 0.5..=2.5;
    pub const ARM_SCALES: std::ops::RangeInclusive<f32> = 0.75..=1.3;
}

impl Default for BodySize {
    fn default() -> Self {
        Self { eye_height: Self::USUAL_EYE_HEIGHT, arm_scale: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DrawnHand {
    pub pose: Pose,
    pub holding: Option<(Id, Socket)>,
    pub fingers: FingerPose,
    /// 0..1. The index finger follows it.
    pub trigger: f32,
}

/// The part of an item that a hand is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Socket {
    Grip,
    Foregrip,
    /// The charge handle, or a pistol's slide.
    Handle,
    /// A magazine or a round.
    Hold,
}

/// Each is an animation of that name in the hand models.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FingerPose {
    #[default]
    Open,
    Fist,
    GunGrip,
    PistolSupport,
    PistolSlide,
    PistolMagazine,
    ForegripVertical,
    Handguard,
    ChargeHandle,
    LongMagazine,
}

impl FingerPose {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}
