//! The data core as a thing to carry, from `tuning/core.ron`.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;
use parapet_core::{DataError, Files, Model, Tuning, units::Kilograms};
use serde::Deserialize;

use super::arsenal::hull;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CoreFile {
    model: String,
    mass: Kilograms,
}

#[derive(Resource)]
pub struct CoreDesign {
    pub model: String,
    pub(crate) mass: Kilograms,
    pub(crate) shape: Collider,
}

impl Tuning for CoreDesign {
    fn load(files: &Files) -> Result<Self, DataError> {
        let CoreFile { model, mass } = files.ron("tuning/core.ron")?;
        Ok(Self { shape: hull(&Model::load(files, &model, 0)?, &model)?, model, mass })
    }
}
