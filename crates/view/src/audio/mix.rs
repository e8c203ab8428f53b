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

type File = Arc<str>;

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mix {
    pub near: Metres,
    pub per_tenfold_distance: Decibels,
    pub widest_pan: Fraction,
    pub from_behind: Decibels,
    pub through_wall: Decibels,
    pub low_wall: Metres,
    pub pitch_wander: Fraction,
    pub volume_wander: Decibels,
    pub surface_reach: Metres,
    pub by_surface: BTreeMap<File, BTreeMap<Surface, File>>,
    pub in_rain: BTreeMap<File, File>,
    pub footstep: File,
    pub light_pitch: Factor,
    pub heavy_pitch: Factor,
    pub hum_fade: Seconds,
    pub wind: Bed,
    pub wind_pitch: Curve<Fraction, Factor>,
    pub rope: Bed,
    pub rain: Bed,
    pub traffic: Bed,
    pub score_range: Metres,
    pub score: BTreeMap<Alert, Vec<Bed>>,
}

/// A loop, at its loudest.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bed {
    pub sound: File,
    pub volume: Decibels,
    pub fade: Seconds,
}

impl Tuning for Mix {
    fn load(files: &Files) -> Result<Self, DataError> {
        const PATH: &str = "tuning/mix.ron";
        let mix: Self = files.ron(PATH)?;
        let beds = [&mix.wind, &mix.rope, &mix.rain, &mix.traffic]
            .into_iter()
            .chain(mix.score.values().flatten());
        let stand_ins =
            mix.by_surface.values().flat_map(BTreeMap::values).chain(mix.in_rain.values());
        let fault = beds
            .map(|bed| &bed.sound)
            .chain(stand_ins)
            .find_map(|it| files.sound_named_in(PATH, it).err());
        fault.map_or(Ok(mix), Err)
    }
}
