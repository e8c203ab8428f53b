//! How far the loading screen has got.

use bevy::prelude::*;
use parapet_core::level::Loading;

/// With nothing to wait for. A model needs as many to spawn, get its materials and be uploaded.
pub(super) const QUIET_FRAMES: u8 = 4;

#[derive(Resource, Default)]
pub struct LoadingScreen {
    pub(super) seconds: f32,
    /// Of those, how many were spent waiting for the host.
    pub(super) downloaded_at: f32,
    /// With none of the room's own shaders compiling. They come before the level's.
    pub(super) room_frames: u8,
    /// Of the level, from 1 for black.
    pub fade: f32,
}

impl LoadingScreen {
    pub fn is_warming_up(&self, loading: &Loading) -> bool {
        loading.is_on() && self.room_frames >= QUIET_FRAMES
    }
}
