//! The types of `look/bake.ron`, which explains each field.

use std::num::NonZeroU8;

use bevy::prelude::*;
use parapet_core::{tuning_file, units::*};
use serde::Deserialize;

#[derive(Resource, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BakeTuning {
    pub(crate) near: Resolution,
    pub(crate) near_tower: Resolution,
    pub(crate) distant: Resolution,
    pub(crate) distant_tower: Resolution,
    pub(crate) rays_for_small: NonZeroU8,
    pub(crate) bounces: u8,
    pub(crate) slight: Metres,
    pub(crate) contact_reach: Metres,
    pub(crate) contact_depth: Fraction,
    pub(crate) glow_reach: Metres,
    pub(crate) glow_strength: Factor,
    pub(crate) lamp_ceiling: Metres,
    pub(crate) lamp_bounce: Factor,
    pub(crate) chamfer: Metres,
}

tuning_file!(BakeTuning, "look/bake.ron");

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resolution {
    pub sample: Metres,
    pub texel: Metres,
    pub rays: NonZeroU8,
}
