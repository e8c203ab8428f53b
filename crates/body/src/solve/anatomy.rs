//! The types of `tuning/anatomy.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{
    avatar::Mode,
    curve::Curve,
    data::{DataError, Files, Model, Tuning},
    math::Pose,
    units::*,
};
use serde::Deserialize;

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Anatomy {
    /// The glove's wrist bone, in the right hand's grip pose.
    #[serde(skip)]
    pub wrist: Pose,
    pub(crate) head_joint: Xyz,
    pub(super) spine: SpineTuning,
    pub(super) arm: ArmTuning,
    pub(super) leg: LegTuning,
    postures: Postures,
}

impl Tuning for Anatomy {
    fn load(files: &Files) -> Result<Self, DataError> {
        let wrist = Model::load(files, "models/hand_right.glb", 0)?.node("wrist")?;
        Ok(Self { wrist, ..files.ron("tuning/anatomy.ron")? })
    }
}

impl Anatomy {
    /// Nothing for a body that is on its feet.
    pub(super) fn posture(&self, mode: Mode) -> Option<Posture> {
        match mode {
            Mode::Ground | Mode::Down => None,
            Mode::Air | Mode::Grapple | Mode::Hover => Some(self.postures.air),
            Mode::Climb | Mode::Zip => Some(self.postures.hang),
            Mode::Vault => Some(self.postures.vault),
            Mode::Slide => Some(self.postures.slide),
            Mode::Wall => Some(self.postures.wall),
            Mode::Glide => Some(self.postures.glide),
        }
    }

    pub(crate) fn shoulders_below_eyes(&self, eye_height: f32) -> f32 {
        (self.spine.neck.length.0 - self.arm.collar.0.y) * eye_height - self.head_joint.0.y
    }

    /// From hand to hand with the arms spread, for a player of average build, and the part of
    /// that which is arm.
    pub(crate) fn span(&self, eye_height: f32) -> (f32, f32) {
        let arms = 2.0 * (self.arm.upper.0 + self.arm.fore.0) * eye_height;
        (arms + 2.0 * (self.arm.collar.0.x * eye_height + self.wrist.pos.length()), arms)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpineTuning {
    pub neck: SpineLink,
    pub chest: SpineLink,
    pub waist: SpineLink,
    pub pitch_by_drop: Curve<Fraction, Degrees>,
    pub bend: Factor,
    pub pitch_by_speed: Curve<MetresPerSecond, Degrees>,
    pub lowest_pelvis: Fraction,
    pub twist_with_head: Fraction,
    pub twist_with_hands: Fraction,
    pub twist_with_swing: Fraction,
    pub narrowest_hands: Fraction,
    pub hanging_by_depth: Curve<Fraction, Fraction>,
    pub lean_to_hands: (Factor, Factor),
    pub overhang_from: Metres,
    pub wall_lean: Degrees,
    pub ease: Seconds,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpineLink {
    pub length: Fraction,
    pub follows_head: Fraction,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmTuning {
    pub collar: Xyz,
    pub upper: Fraction,
    pub fore: Fraction,
    pub shrug_by_reach: Curve<Factor, Factor>,
    pub elbow_rest: Xyz,
    pub wrist_lead_by_depth: Curve<Factor, Factor>,
    pub torso_radius: Fraction,
    pub swivel_rate: DegreesPerSecond,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LegTuning {
    pub hip_width: Fraction,
    pub thigh: Fraction,
    pub shin: Fraction,
    pub ankle: Fraction,
    pub foot: Fraction,
    pub stance: Fraction,
    pub toe_out: Degrees,
    pub longest_stride: Fraction,
    pub lift_by_speed: Curve<MetresPerSecond, Fraction>,
    pub restless_at: Fraction,
    pub restless_turn: Degrees,
    pub ease: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Postures {
    air: Posture,
    slide: Posture,
    wall: Posture,
    glide: Posture,
    hang: Posture,
    vault: Posture,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Posture {
    pub pitch: Degrees,
    pub left_foot: Xyz,
    pub right_foot: Xyz,
    pub stride: Fraction,
}
