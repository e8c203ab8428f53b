//! The types of `tuning/flat.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{curve::Curve, tuning_file, units::*};
use serde::Deserialize;

tuning_file!(FlatTuning, "tuning/flat.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlatTuning {
    pub empty_hand: Spot,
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
    pub ease: Seconds,
    pub long_move: Seconds,
    pub short_move: Seconds,
    pub clearance: Metres,
    pub overshoot: Metres,
    pub glide_by_view_pitch: Curve<Degrees, Signed>,
    pub glide_by_view_yaw: Curve<Degrees, Signed>,
}
