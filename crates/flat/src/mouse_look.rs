//! Where the mouse has turned the view, and whether the game has the mouse.

use bevy::prelude::*;

#[derive(Resource, Default)]
pub struct MouseLook {
    /// Whether the game has captured the mouse. Until it has, the mouse is the desktop's.
    pub has_mouse: bool,
    pub(crate) has_had_mouse: bool,
    pub(crate) yaw: f32,
    pub(crate) pitch: f32,
}

impl MouseLook {
    pub fn has_had_mouse(&self) -> bool {
        self.has_had_mouse
    }

    /// The player counts as away until they take the mouse.
    pub fn wait_for_click(&mut self) {
        self.has_had_mouse = true;
    }
}
