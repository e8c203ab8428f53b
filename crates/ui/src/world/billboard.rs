//! Turns a pin, an icon or a tag to face the viewer.

use bevy::prelude::*;

/// Metres beyond which it grows, so that it never looks smaller.
const FULL_SIZE_AT: f32 = 11.0;

/// Facing the viewer, and large enough to read.
pub fn billboard(at: Vec3, size: f32, viewer: Vec3) -> Transform {
    let scale = size * (at.distance(viewer) / FULL_SIZE_AT).max(1.0);
    Transform::from_translation(at).looking_to(at - viewer, Vec3::Y).with_scale(Vec3::splat(scale))
}
