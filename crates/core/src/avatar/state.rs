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

    /// The hand that is on that part of that thing.
    pub fn hand_on(&self, id: Id, socket: Socket) -> Option<DrawnHand> {
        [self.hands.left, self.hands.right].into_iter().find(|it| it.holding == Some((id, socket)))
    }

    /// On the chest, facing ahead. An empty hand's trigger works the cloak there.
    pub fn cloak_unit(&self) -> Pose {
        let chest =
            Pose::new(self.feet.lerp(self.head.pos, 0.76), Quat::from_rotation_y(self.heading));
        chest * Pose::at(Vec3::NEG_Z * 0.08)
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

/// The part of an item, a mechanism or a person that a hand is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Socket {
    Grip,
    Foregrip,
    /// The charge handle, a pistol's slide, or a mechanism's handle.
    Handle,
    /// A magazine, a round or a thing.
    Hold,
    /// Of a guard who is standing.
    Neck,
    Weapon,
    /// Of a guard who is down.
    Collar,
    LeftArm,
    RightArm,
    LeftLeg,
    RightLeg,
    /// A partner's.
    Hand,
    /// The plug of the player's own.
    Cable,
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
    #[serde(rename = "wrap_20")]
    #[strum(serialize = "wrap_20")]
    Wrap20,
    #[serde(rename = "wrap_40")]
    #[strum(serialize = "wrap_40")]
    Wrap40,
    #[serde(rename = "wrap_70")]
    #[strum(serialize = "wrap_70")]
    Wrap70,
    #[serde(rename = "wrap_120")]
    #[strum(serialize = "wrap_120")]
    Wrap120,
    #[serde(rename = "wrap_250")]
    #[strum(serialize = "wrap_250")]
    Wrap250,
    Ledge,
    Pinch,
}

impl FingerPose {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
    /// Metres from the grip pose to the palm, along its X.
    pub const PALM: f32 = 0.016;
    /// Metres from the grip pose to the top of a ledge, along its −Y.
    pub const KNUCKLES: f32 = 0.035;
    /// Radians by which that hand leans out from the wall, so that its heel clears it.
    pub const LEDGE_LEAN: f32 = 0.17;
    /// Each with the diameter that it is fitted to.
    const WRAPS: [(Self, f32); 5] = [
        (Self::Wrap20, 0.02),
        (Self::Wrap40, 0.04),
        (Self::Wrap70, 0.07),
        (Self::Wrap120, 0.12),
        (Self::Wrap250, 0.25),
    ];

    /// The one that best closes on something round, of that many metres across.
    pub fn wrapping(diameter: f32) -> Self {
        let misfit = |it: &(Self, f32)| (diameter / it.1).ln().abs();
        Self::WRAPS
            .iter()
            .min_by(|a, b| misfit(a).total_cmp(&misfit(b)))
            .map_or(Self::Fist, |it| it.0)
    }
}
