//! The types of `tuning/hands.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{curve::Curve, tuning_file, units::*};
use serde::Deserialize;

tuning_file!(HandsTuning, "tuning/hands.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HandsTuning {
    pub grip: Threshold,
    pub trigger: Threshold,
    pub hand_radius: Metres,
    pub muzzle_radius: Metres,
    pub ease: Seconds,
    pub reach: ReachTuning,
    pub throw: ThrowTuning,
    pub aim: AimTuning,
    pub belt: BeltTuning,
    pub well: WellTuning,
    pub action: ActionTuning,
    pub nudge: NudgeTuning,
    pub loose: LooseTuning,
    pub authority: AuthorityTuning,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Threshold {
    pub closes: Fraction,
    pub opens: Fraction,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReachTuning {
    pub socket: Metres,
    pub item: Metres,
    pub breakaway: Metres,
    pub pull_range: Metres,
    pub pull_cone: Degrees,
    pub pull_speed: MetresPerSecond,
    pub gaze_range: Metres,
    pub gaze_stoop: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThrowTuning {
    pub memory: Seconds,
    pub smoothing: Seconds,
    pub fastest_hand: MetresPerSecond,
    pub toss: (MetresPerSecond, Degrees),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AimTuning {
    pub steering_by_angle: Curve<Degrees, Fraction>,
    pub steering_by_span: Curve<Metres, Fraction>,
    pub shoulder: Xyz,
    pub stock_by_distance: Curve<Metres, Fraction>,
    pub eye_off_axis: Metres,
    pub eye_behind: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeltTuning {
    pub reach: Metres,
    pub fastest_holstering: MetresPerSecond,
    pub pouch: Mount,
    pub holsters: [Mount; 4],
    pub crate_reach: Metres,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mount {
    pub height: Fraction,
    pub offset: Xyz,
    pub pitch: Degrees,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WellTuning {
    pub approach: Metres,
    pub capture_radius: Metres,
    pub capture_angle: Degrees,
    pub escape_radius: Metres,
    pub latch: Metres,
    pub unlatch: Metres,
    pub gravity: MetresPerSecondSquared,
    pub spring: MetresPerSecondSquared,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionTuning {
    pub open_at: Fraction,
    pub closed_at: Fraction,
    pub locked_at: Fraction,
    pub spring_time: Seconds,
    pub trigger_memory: Seconds,
    pub cycle: Curve<Seconds, Fraction>,
    pub ejection_speed: MetresPerSecond,
    pub extraction_speed: MetresPerSecond,
    pub ejection_scatter: Fraction,
    pub ejection_spin: DegreesPerSecond,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NudgeTuning {
    pub shape: Curve<Seconds, Fraction>,
    pub seat: Metres,
    pub pull: Metres,
    pub release: Metres,
    pub radius_of_gyration: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LooseTuning {
    pub magazine_mass: Kilograms,
    pub round_mass: Kilograms,
    pub round_size: Xyz,
    pub friction: Factor,
    pub bounce: Fraction,
    pub spin_damping: Factor,
    pub still_speed: MetresPerSecond,
    pub still_spin: DegreesPerSecond,
    pub still_time: Seconds,
    pub stuck: (Metres, Seconds),
    pub clatter_speed: MetresPerSecond,
    pub most_casings: usize,
    pub most_empty_magazines: usize,
    pub most_ammunition: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AuthorityTuning {
    pub reach_slack: Metres,
    pub shot_slack: Seconds,
    pub claims_cross_within: Seconds,
    pub audit_after: Seconds,
    pub most_items: usize,
}

tuning_file!(ArmsTuning, "tuning/arms.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmsTuning {
    pub elbow: Metres,
    pub stock_limit: Degrees,
}
