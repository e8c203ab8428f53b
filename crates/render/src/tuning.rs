//! The types of `look/rendering.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{
    data::{DataError, Files, Tuning},
    units::{Factor, Fraction, Hertz, Seconds},
};
use serde::Deserialize;

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RenderTuning {
    pub flat_rate: Hertz,
    pub late_after: Factor,
    pub adaptive: AdaptiveTuning,
    pub spectator_crop: Fraction,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AdaptiveTuning {
    pub least_resolution: Fraction,
    pub least_detail: Fraction,
    pub rises_below: Fraction,
    pub falls_above: Fraction,
    pub median_of: u8,
    pub late_frames: (u8, Seconds),
    pub fall: Seconds,
    pub rise: Seconds,
    pub calm: Seconds,
    pub margin: Fraction,
    pub throttled_after: Seconds,
    pub retry: (Seconds, Seconds),
}

impl Tuning for RenderTuning {
    fn load(files: &Files) -> Result<Self, DataError> {
        const PATH: &str = "look/rendering.ron";
        let tuning: Self = files.ron(PATH)?;
        let it = &tuning.adaptive;
        let above_zero = [
            ("least_resolution", it.least_resolution.0),
            ("least_detail", it.least_detail.0),
            ("rises_below", it.rises_below.0),
            ("median_of", it.median_of.into()),
            ("late_frames", it.late_frames.0.into()),
            ("fall", it.fall.0),
            ("rise", it.rise.0),
            ("spectator_crop", tuning.spectator_crop.0),
        ];
        if let Some((field, _)) = above_zero.into_iter().find(|(_, value)| *value == 0.0) {
            return Err(files.fault(PATH, field, "it must be above zero"));
        } else if tuning.late_after.0 <= 1.0 {
            return Err(files.fault(
                PATH,
                "late_after",
                "it must be above 1, or every frame is late",
            ));
        } else if it.rises_below.0 >= it.falls_above.0 {
            return Err(files.fault(PATH, "rises_below", "it must be less than falls_above"));
        }
        Ok(tuning)
    }
}
