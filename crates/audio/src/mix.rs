//! How sounds reach the ears, and how loud the surroundings and the score are.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use parapet_city::Surface;
use parapet_core::{
    curve::Curve,
    data::{DataError, Files, Tuning},
    guard::Alert,
    units::{Decibels, Factor, Fraction, Metres, Seconds},
};
use serde::Deserialize;

type SoundPath = Arc<str>;

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MixTuning {
    pub near: Metres,
    pub per_tenfold_distance: Decibels,
    pub widest_pan: Fraction,
    pub from_behind: Decibels,
    pub through_wall: Decibels,
    pub low_wall: Metres,
    pub pitch_wander: Fraction,
    pub volume_wander: Decibels,
    pub surface_reach: Metres,
    pub by_surface: BTreeMap<SoundPath, BTreeMap<Surface, SoundPath>>,
    pub in_rain: BTreeMap<SoundPath, SoundPath>,
    pub footstep: SoundPath,
    pub light_pitch: Factor,
    pub heavy_pitch: Factor,
    pub hum_fade: Seconds,
    pub wind: LoopSpec,
    pub wind_pitch: Curve<Fraction, Factor>,
    pub rope: LoopSpec,
    pub rain: LoopSpec,
    pub traffic: LoopSpec,
    pub score_range: Metres,
    pub score: BTreeMap<Alert, Vec<LoopSpec>>,
}

/// A loop, at its loudest.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LoopSpec {
    pub sound: SoundPath,
    pub volume: Decibels,
    pub fade: Seconds,
}

impl Tuning for MixTuning {
    fn load(files: &Files) -> Result<Self, DataError> {
        const PATH: &str = "tuning/mix.ron";
        let mix: Self = files.ron(PATH)?;
        let loops = [&mix.wind, &mix.rope, &mix.rain, &mix.traffic]
            .into_iter()
            .chain(mix.score.values().flatten());
        let replacements =
            mix.by_surface.values().flat_map(BTreeMap::values).chain(mix.in_rain.values());
        let fault = loops
            .map(|spec| &spec.sound)
            .chain(replacements)
            .find_map(|it| files.sound_named_in(PATH, it).err());
        fault.map_or(Ok(mix), Err)
    }
}
