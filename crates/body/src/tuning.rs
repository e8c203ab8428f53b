//! The types of `tuning/body.ron` and `tuning/calibration.ron`, which explain each field.

use bevy::prelude::*;
use parapet_core::{curve::Curve, tuning_file, units::*};
use serde::Deserialize;

tuning_file!(BodyTuning, "tuning/body.ron");
tuning_file!(CalibrationTuning, "tuning/calibration.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BodyTuning {
    pub safe_from_edge: Metres,
    pub radius: Metres,
    pub step_height: Metres,
    pub step_ease: Seconds,
    pub crown: Metres,
    pub leeway: Metres,
    pub yaw_tolerance: Curve<MetresPerSecond, Degrees>,
    pub yaw_ease: Seconds,
    pub square_hands: Degrees,
    pub steepest_look: Degrees,
    pub lowest_calibration: Metres,
    pub putting_on: Seconds,
    pub steady: (Metres, Seconds),
    pub lowest_seated: Metres,
    pub reseated: (Metres, Seconds),
    pub spread_arms: Metres,
    pub foot_reach: Metres,
    pub mirror_room: (Xyz, Xyz),
    pub crouch: CrouchTuning,
    pub fade: FadeTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrouchTuning {
    pub ends_above: Fraction,
    pub starts_below: Fraction,
    pub full_at: Fraction,
    pub button_speed: MetresPerSecond,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FadeTuning {
    pub wall: (Metres, Metres),
    pub lean: (Metres, Metres),
    pub blink: Seconds,
}

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CalibrationTuning {
    pub confirmed: (Metres, Seconds),
    pub too_low: (Metres, Seconds),
    pub averaged_over: Seconds,
    pub hands_within: Metres,
    pub forgetting: Fraction,
    pub standing: (Metres, Metres),
    pub hardly_stood: (Seconds, Seconds),
    pub peering: (Metres, Seconds),
    pub jumped_past_edge: Metres,
}
