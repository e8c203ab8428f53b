//! The render layers that cameras see while a level loads.

use bevy::camera::visibility::RenderLayers;

pub const LOADING_LAYER: RenderLayers = RenderLayers::layer(1);
pub const WARMUP_LAYER: RenderLayers = RenderLayers::layer(2);
