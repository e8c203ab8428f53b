//! The data core as a thing to carry, from `tuning/core.ron`.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;
use parapet_core::{
    data::{DataError, Files, Model, Tuning},
    units::{Kilograms, Metres, Seconds},
};
use serde::Deserialize;

use super::arsenal::hull;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CoreFile {
    model: String,
    mass: Kilograms,
    recovery: Recovery,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recovery {
    pub reach: Metres,
    pub body_radius: Metres,
    pub after: Seconds,
    pub longest_flight: Seconds,
    pub lying_height: Metres,
}

#[derive(Resource)]
pub struct CoreDefinition {
    pub model: String,
    pub(crate) mass: Kilograms,
    pub(crate) recovery: Recovery,
    pub(crate) shape: Collider,
}

impl Tuning for CoreDefinition {
    fn load(files: &Files) -> Result<Self, DataError> {
        let CoreFile { model, mass, recovery } = files.ron("tuning/core.ron")?;
        Ok(Self { shape: hull(&Model::load(files, &model, 0)?, &model)?, model, mass, recovery })
    }
}
