//! The types of `look/effects.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{tuning_file, units::*};
use serde::Deserialize;

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectTuning {
    pub flash: FlashTuning,
    pub tracer: TracerTuning,
    pub guards_tracer: TracerTuning,
    pub muzzle_smoke: Vec<Spray>,
    pub dust: Vec<Spray>,
    pub sparks: Vec<Spray>,
    pub glass: Vec<Spray>,
    pub leaves: Vec<Spray>,
    pub armour: Vec<Spray>,
    pub landing: Vec<Spray>,
    pub sliding: Vec<Spray>,
    pub hook: Vec<Spray>,
    pub boost: Vec<Spray>,
    pub splash: Vec<Spray>,
    pub shards: ShardTuning,
    pub scar_size: Metres,
    pub most_scars: u16,
    pub wing_trail: (Brush, Seconds),
    pub rain: RainTuning,
    pub wind: WindTuning,
    pub ring_glow: Brush,
    pub lamp_glow: Brush,
    pub glow_range: Metres,
    pub trip_beam: Brush,
    pub torch: ShaftTuning,
    pub camera: ShaftTuning,
    pub pulse: Vec<Spray>,
    pub noise_maker: Vec<Spray>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShaftTuning {
    pub lens: Brush,
    pub shaft: Brush,
    pub length: Metres,
}

tuning_file!(EffectTuning, "look/effects.ron");

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brush {
    pub colour: Rgb,
    pub opacity: Fraction,
    pub width: Metres,
    #[serde(default)]
    pub glows: bool,
}

impl Brush {
    pub fn faded(self, share: f32) -> Self {
        Self { opacity: Fraction(self.opacity.0 * share), ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { width: Metres(self.width.0 * factor), ..self }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlashTuning {
    pub lasts: Seconds,
    pub core: Brush,
    pub flame: Brush,
    pub length: Metres,
    pub petals: u8,
    pub guards_size: Factor,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TracerTuning {
    pub brush: Brush,
    pub speed: MetresPerSecond,
    pub length: Metres,
    pub wake: (Brush, Seconds),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spray {
    pub count: u8,
    pub brush: Brush,
    pub speed: MetresPerSecond,
    pub spread: Factor,
    pub lasts: Seconds,
    #[serde(default)]
    pub growth: Factor,
    #[serde(default)]
    pub weight: MetresPerSecondSquared,
    #[serde(default)]
    pub slowing: Option<Seconds>,
    #[serde(default)]
    pub smear: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RainTuning {
    pub brush: Brush,
    pub fall: Xyz,
    pub smear: Seconds,
    pub range: Metres,
    pub nearest: Metres,
    pub shelter: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindTuning {
    pub brush: Brush,
    pub spacing: Metres,
    pub count: (u16, u16),
    pub length: (Metres, Metres),
    pub range: Metres,
    pub pace: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShardTuning {
    pub pane: ShardBurst,
    pub apart: Metres,
    pub glass: ShardBurst,
    pub ceramic: ShardBurst,
    pub weight: MetresPerSecondSquared,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShardBurst {
    pub count: u8,
    pub colour: Rgb,
    pub opacity: Fraction,
    pub size: (Metres, Metres),
    pub speed: MetresPerSecond,
    pub spin: DegreesPerSecond,
    pub lasts: Seconds,
}
