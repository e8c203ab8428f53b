//! The types of `tuning/climbing.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{curve::Curve, tuning_file, units::*};
use serde::Deserialize;

tuning_file!(ClimbingTuning, "tuning/climbing.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClimbingTuning {
    pub shapes: ShapeTuning,
    pub handicap: Handicap,
    pub caught_within: Seconds,
    pub gaze_spacing: Metres,
    pub gaze_margin: Metres,
    pub catch_up: MetresPerSecond,
    pub trailing_slips_at: Metres,
    pub least_rise: Metres,
    pub stick: StickTuning,
    pub fling: FlingTuning,
    pub swing: SwingTuning,
    pub zip: ZipTuning,
    pub push_off: PushOffTuning,
    pub vault: VaultTuning,
    pub partner: PartnerTuning,
    pub guard: GuardSize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShapeTuning {
    pub thickest_bar: Metres,
    pub thickest_rod: Metres,
    pub thickest_board: Metres,
    pub shortest: Metres,
    pub fingers: Metres,
    pub palm: Metres,
    pub clearance: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handicap {
    pub standing: Signed,
    pub aloft: Signed,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StickTuning {
    pub stride: Metres,
    pub search: Metres,
    pub least_progress: Metres,
    pub speed: MetresPerSecond,
    pub descends_below: Degrees,
    pub longest_detour: Metres,
    pub strides_in_blink: u8,
    pub blink_every: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlingTuning {
    pub speed_by_hand: Curve<MetresPerSecond, MetresPerSecond>,
    pub heard_above: MetresPerSecond,
    pub momentum_fades: Seconds,
    pub onward: MetresPerSecond,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SwingTuning {
    pub arm: Metres,
    pub widest: Degrees,
    pub slowest: MetresPerSecond,
    pub gravity: MetresPerSecondSquared,
    pub dies_in: Seconds,
    pub steepest: Degrees,
    pub lowest: Metres,
    pub blocked_by: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZipTuning {
    pub gravity: MetresPerSecondSquared,
    pub push: MetresPerSecondSquared,
    pub friction: MetresPerSecondSquared,
    pub braking: Seconds,
    pub end: Metres,
    pub buzz_every: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PushOffTuning {
    pub closed: MetresPerSecond,
    pub open: MetresPerSecond,
    pub fastest: MetresPerSecond,
    pub touch: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VaultTuning {
    pub highest: Metres,
    pub running: MetresPerSecond,
    pub walking: MetresPerSecond,
    pub foresight: Seconds,
    pub widest: Degrees,
    pub memory: Seconds,
    pub fastest_rise: MetresPerSecond,
    pub longest: Seconds,
    pub spares: Metres,
    pub safe_drop: Metres,
    pub flight: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartnerTuning {
    pub reach: Metres,
    pub above: Metres,
    pub parts_at: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardSize {
    pub radius: Metres,
    pub height: Metres,
    pub held_at: Metres,
}
