//! Lowers resolution and then detail while frames are too slow, and raises them when there is room.

mod controller;
#[cfg(test)]
mod tests;

use bevy::{
    prelude::*,
    render::extract_resource::{ExtractResource, ExtractResourcePlugin},
};
use parapet_core::{courier::LocalSettings, timing::FrameTiming};

use crate::tuning::RenderTuning;
use controller::QualityController;

pub fn plugin(app: &mut App) {
    app.init_resource::<AdaptiveQuality>()
        .add_plugins(ExtractResourcePlugin::<AdaptiveQuality>::default())
        .add_systems(PostUpdate, adapt.in_set(AdaptQuality));
}

/// In `PostUpdate`, sets [`AdaptiveQuality`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct AdaptQuality;

/// Shares of what the settings ask for. Neither changes a shader or a texture.
#[derive(Resource, ExtractResource, Clone, Copy, Debug, PartialEq)]
pub struct AdaptiveQuality {
    /// Along each side.
    pub resolution: f32,
    pub detail: f32,
}

impl Default for AdaptiveQuality {
    fn default() -> Self {
        Self { resolution: 1.0, detail: 1.0 }
    }
}

impl AdaptiveQuality {
    /// The size to draw a picture at, unless that is all of it.
    pub(crate) fn reduced(&self, size: UVec2) -> Option<UVec2> {
        (self.resolution < 1.0).then(|| (size.as_vec2() * self.resolution).ceil().as_uvec2())
    }
}

fn adapt(
    (settings, tuning): (LocalSettings, Res<RenderTuning>),
    mut frames: MessageReader<FrameTiming>,
    mut controller: Local<QualityController>,
    mut quality: ResMut<AdaptiveQuality>,
) {
    frames.read().for_each(|frame| controller.observe(frame, &tuning.adaptive));
    if !settings.adaptive_quality {
        *controller = default();
    }
    quality.set_if_neq(controller.quality(&tuning.adaptive));
}
