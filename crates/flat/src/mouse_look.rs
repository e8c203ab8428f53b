//! Where the mouse has turned the view, and whether the game has the mouse.

use bevy::prelude::*;
use parapet_core::{
    input::Controls,
    math::{Pose, Side},
    units::Xyz,
};

#[derive(Resource, Default)]
pub struct MouseLook {
    /// Whether the game has captured the mouse. Until it has, the mouse is the desktop's.
    pub has_mouse: bool,
    pub(crate) has_had_mouse: bool,
    pub(crate) yaw: f32,
    pub(crate) pitch: f32,
}

impl MouseLook {
    /// In the play space.
    pub(crate) fn head(&self) -> Pose {
        Pose::new(
            Vec3::Y * Controls::EYE_HEIGHT,
            Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0),
        )
    }

    /// In the play space: a right hand's place from the eyes, which turns with the view and does not pitch.
    pub(crate) fn posture(&self, place: Xyz, side: Side) -> Vec3 {
        self.head().pos + Quat::from_rotation_y(self.yaw) * Pose::at(place.0).for_side(side).pos
    }

    pub fn has_had_mouse(&self) -> bool {
        self.has_had_mouse
    }

    /// The player counts as away until they take the mouse.
    pub fn wait_for_click(&mut self) {
        self.has_had_mouse = true;
    }
}
