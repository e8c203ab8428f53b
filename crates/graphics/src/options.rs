//! How the game is being viewed: on which device, and with which command-line overrides.

use bevy::{prelude::*, window::PresentMode};
use parapet_core::settings::{Graphics, Settings};

/// Graphics and the interface follow changes to it.
#[derive(Resource, Clone, Copy)]
pub struct ViewOptions {
    /// Replaces the one in the settings.
    pub graphics: Option<Graphics>,
    /// Whether a frame waits for the level's light, so that every run draws the same pictures.
    pub is_deterministic: bool,
    pub in_headset: bool,
    /// Whether the mouse and keyboard are playing, and so need a crosshair and prompts.
    pub on_keyboard: bool,
    /// Whether guards' cones and paths, and noises, are shown from the start.
    pub debug_view: bool,
}

impl ViewOptions {
    /// A window that a headset's wearer has no use for is hidden, and kept for when they do.
    pub fn fit_window(&self, settings: &Settings, window: &mut Window) {
        let is_minimal = self.graphics.unwrap_or(settings.graphics) == Graphics::Minimal;
        window.visible = !self.in_headset || (settings.spectator && !is_minimal);
        // Waiting for the monitor would hold the headset back.
        window.present_mode =
            if self.in_headset { PresentMode::AutoNoVsync } else { PresentMode::AutoVsync };
    }
}
