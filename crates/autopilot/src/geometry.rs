//! Directions and angles. A `Vec2` is a level vector, X and Z, and its `perp` is to its right.

use bevy::prelude::*;
use parapet_core::math::Pose;

/// How far `way` goes in that direction.
pub fn along(way: Vec2, direction: Vec2) -> f32 {
    way.dot(direction.normalize_or_zero())
}

/// Radians to the left of −Z.
pub fn yaw_of(way: Vec2) -> f32 {
    f32::atan2(-way.x, -way.y)
}

pub fn way_of(yaw: f32) -> Vec2 {
    -Vec2::new(yaw.sin(), yaw.cos())
}

/// Radians above the level.
pub fn slope(way: Vec3) -> f32 {
    way.y.atan2(way.xz().length())
}

/// Radians to the right from one way to another.
pub fn turn_between(from: Vec2, to: Vec2) -> f32 {
    from.perp_dot(to).atan2(from.dot(to))
}

/// At `pos`, upright, with −Z toward the point.
pub fn facing(pos: Vec3, point: Vec3) -> Pose {
    let way = point - pos;
    Pose::new(pos, Quat::from_euler(EulerRot::YXZ, yaw_of(way.xz()), slope(way), 0.0))
}

/// For messages.
pub fn show(point: Vec3) -> String {
    format!("({:.1}, {:.1}, {:.1})", point.x, point.y, point.z)
}
