//! The types of `tuning/flat.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{curve::Curve, tuning_file, units::*};
use serde::Deserialize;

tuning_file!(FlatTuning, "tuning/flat.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlatTuning {
    pub empty_hand: Spot,
    pub bulky: (Metres, Xyz),
    pub pointing_hand: Spot,
    pub pistol: Spot,
    pub long_gun: Spot,
    pub reloading: Spot,
    pub steepest_reload: Degrees,
    pub pistol_sight: Metres,
    pub long_gun_sight: Metres,
    pub scope: Metres,
    pub striking: Xyz,
    pub blow: Seconds,
    pub reaches_partner: Metres,
    pub grasp: GraspTuning,
    pub stroke: StrokeTuning,
    pub ease: Seconds,
    pub long_move: Seconds,
    pub short_move: Seconds,
    pub clearance: Metres,
    pub overshoot: Metres,
    pub glide_by_view_pitch: Curve<Degrees, Signed>,
    pub glide_by_view_yaw: Curve<Degrees, Signed>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GraspTuning {
    pub farthest: Metres,
    pub reach_time: Seconds,
    pub tap: Seconds,
    pub brisk: Seconds,
    pub eased: Seconds,
    pub patience: Seconds,
    pub speed: MetresPerSecond,
    pub hanging: HangingTuning,
    pub neck: Xyz,
    pub pulling: Xyz,
    pub dragging: Xyz,
    pub lifting: Xyz,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HangingTuning {
    pub from_wall: Metres,
    pub from_line: Metres,
    pub above: Metres,
    pub below: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrokeTuning {
    pub speed: MetresPerSecond,
    pub lasts: Seconds,
    pub lift: Degrees,
    pub reach: Metres,
    pub drawn_back: Metres,
    pub clearance: Metres,
}
