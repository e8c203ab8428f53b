//! The types of `tuning/acting.ron` and `tuning/reactions.ron`.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    curve::Curve,
    damage::Reaction,
    data::{DataError, Files, Tuning},
    tuning_file,
    units::*,
};
use serde::Deserialize;

tuning_file!(AnimationTuning, "tuning/acting.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnimationTuning {
    pub calm: StancePose,
    pub suspicious: StancePose,
    pub searching: StancePose,
    pub fighting: StancePose,
    pub ducking: StancePose,
    pub aiming: StancePose,
    pub reloading: StancePose,
    pub held: StancePose,
    pub climbing: StancePose,
    pub hold: Spot,
    pub hold_by_height: Curve<Metres, Metres>,
    pub aloft_above: Metres,
    pub ease: Seconds,
    pub support: Fraction,
    pub belt: Spot,
    pub ear: Spot,
    pub to_well: Curve<Fraction, Fraction>,
    pub to_belt: Curve<Fraction, Fraction>,
    pub recoil: (Spot, Curve<Seconds, Signed>),
    pub step_time_by_speed: Curve<MetresPerSecond, Seconds>,
    pub bob_by_speed: Curve<MetresPerSecond, Metres>,
    pub breath: (Metres, Seconds),
    pub drone_tilt: Curve<MetresPerSecond, Degrees>,
    pub drone_bob: Metres,
    pub round_heard_within: Metres,
    pub ragdoll: RagdollTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StancePose {
    pub head: Spot,
    pub gun: Spot,
    pub gun_follows_gaze: Fraction,
    pub hips: Degrees,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RagdollTuning {
    pub thrown: MetresPerSecond,
    pub struck_part_thrown: MetresPerSecond,
    pub pelvis_thrown: Fraction,
    pub taken_down: Fraction,
    pub knees_buckle: MetresPerSecond,
    pub twists: DegreesPerSecond,
    pub gun_thrown_aside: MetresPerSecond,
    pub pelvis: Xyz,
    pub chest: Xyz,
    pub head: Xyz,
    pub gun: Xyz,
    pub arm_width: Metres,
    pub leg_width: Metres,
    pub spine_bends: Degrees,
    pub neck_bends: Degrees,
    pub hips_bend: (Degrees, Degrees),
    pub hips_spread: Degrees,
    pub hinges_bend: Degrees,
    pub sprawl: Sprawl,
    pub friction: Factor,
    pub spin_damping: Factor,
    pub still_speed: MetresPerSecond,
    pub settles_within: (Seconds, Seconds),
    pub lands_at: MetresPerSecond,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sprawl {
    pub arms_out: Degrees,
    pub legs_out: Degrees,
    pub elbows: Degrees,
    pub knees: Degrees,
    pub spine_spring: Seconds,
    pub arm_spring: Seconds,
    pub leg_spring: Seconds,
    pub damping: Factor,
    pub toes_point: Curve<Seconds, Degrees>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReactionClip {
    pub amount: Curve<Seconds, Signed>,
    pub head: Spot,
    pub gun: Spot,
    pub shove: Xyz,
    pub stuns: Seconds,
    pub spoils_aim: (Degrees, Seconds),
}

#[derive(Resource)]
pub struct Reactions(BTreeMap<Reaction, ReactionClip>);

impl Reactions {
    pub fn of(&self, reaction: Reaction) -> &ReactionClip {
        &self.0[&reaction]
    }
}

impl Tuning for Reactions {
    fn load(files: &Files) -> Result<Self, DataError> {
        const PATH: &str = "tuning/reactions.ron";
        let clips: BTreeMap<Reaction, ReactionClip> = files.ron(PATH)?;
        match Reaction::ALL.iter().find(|reaction| !clips.contains_key(reaction)) {
            Some(missing) => Err(DataError::new(PATH, format!("has no entry for {missing:?}"))),
            None => Ok(Self(clips)),
        }
    }
}
