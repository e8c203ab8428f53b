//! The graphics presets: the types of `look/graphics.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{
    courier::LocalSettings,
    data::{DataError, Files, Tuning, TuningApp},
    level::WatchLoading,
    settings::Graphics,
    units::{Degrees, Factor, Metres},
};
use serde::Deserialize;

use crate::options::ViewOptions;

pub fn data(app: &mut App) {
    app.add_tuning::<QualityPresets>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins(data)
        .init_resource::<Quality>()
        .add_systems(PostUpdate, choose_preset.before(WatchLoading));
}

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QualityPresets {
    minimal: Quality,
    low: Quality,
    medium: Quality,
    high: Quality,
    pub coarser: Vec<(Metres, Metres)>,
    pub through_scope: (Degrees, Factor),
    pub least_part: Degrees,
}

/// The preset in use.
#[derive(Resource, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quality {
    pub antialiasing: bool,
    pub shadows: Option<Shadows>,
    pub baked_light: bool,
    pub detail_range: Metres,
    pub model_range: Factor,
    pub rain: u16,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shadows {
    pub range: Metres,
    pub cascades: usize,
    pub first: Metres,
    pub side: usize,
}

impl Tuning for QualityPresets {
    fn load(files: &Files) -> Result<Self, DataError> {
        const PATH: &str = "look/graphics.ron";
        const RULE: &str = "they need 1 to 4 cascades, a side that is a power of two from 256 to \
                            8192, and a first cascade between 1 m and their range";
        let presets: Self = files.ron(PATH)?;
        let is_valid = |it: Shadows| {
            (1..=4).contains(&it.cascades)
                && (256..=8192).contains(&it.side)
                && it.side.is_power_of_two()
                && (1.0..it.range.0).contains(&it.first.0)
        };
        let all = [presets.minimal, presets.low, presets.medium, presets.high];
        match all.iter().filter_map(|preset| preset.shadows).all(is_valid) {
            true => Ok(presets),
            false => Err(files.fault(PATH, "shadows", RULE)),
        }
    }
}

fn choose_preset(
    (view, settings, presets): (Res<ViewOptions>, LocalSettings, Res<QualityPresets>),
    mut quality: ResMut<Quality>,
) {
    quality.set_if_neq(match view.graphics.unwrap_or(settings.graphics) {
        Graphics::Minimal => presets.minimal,
        Graphics::Low => presets.low,
        Graphics::Medium => presets.medium,
        Graphics::High => presets.high,
    });
}
