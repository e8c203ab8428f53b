//! Stretches a mesh between two points, for ropes and lasers.

use bevy::prelude::*;

/// Lays a mesh that is a metre long on Y between two points, and scales it across by `width`.
pub fn stretched(from: Vec3, to: Vec3, width: f32) -> Transform {
    Transform {
        translation: from.midpoint(to),
        rotation: Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y)),
        scale: Vec3::new(width, from.distance(to), width),
    }
}
