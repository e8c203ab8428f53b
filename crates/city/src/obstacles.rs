//! Finds the blocks that stand in a road.

use bevy::{
    math::bounding::{Aabb3d, RayCast3d},
    prelude::*,
};
use parapet_core::math::Pose;

use crate::{
    scenery::{Block, Scenery},
    style::TrafficStyle,
};

/// Metres from the road to the middle of a car, and from there to its side.
const CAR: (f32, f32) = (1.2, 0.8);

pub struct Obstacles(Vec<(Block, Pose)>);

impl Obstacles {
    /// For roads between those heights.
    pub fn between(scenery: &Scenery, lowest: f32, highest: f32) -> Self {
        let near = scenery.blocks.iter().filter(|(block, pose)| {
            let reach = (pose.rot.inverse() * Vec3::Y).abs().dot(block.size) / 2.0 + CAR.1;
            pose.pos.y + reach > lowest + CAR.0 && pose.pos.y - reach < highest + CAR.0
        });
        Self(near.copied().collect())
    }

    /// Whether any is in the lane from one junction to another.
    pub fn block(&self, from: Vec3, to: Vec3, style: &TrafficStyle) -> bool {
        let Ok((way, length)) = Dir3::new_and_length(to - from) else {
            return false;
        };
        let start =
            from + Vec3::Y * CAR.0 + way.cross(Vec3::Y).normalize_or_zero() * style.lane_offset.0;
        self.0.iter().any(|(block, pose)| {
            let undo = pose.rot.inverse();
            let ray = RayCast3d::new(undo * (start - pose.pos), undo * way, length);
            ray.aabb_intersection_at(&Aabb3d::new(Vec3::ZERO, block.size / 2.0 + CAR.1)).is_some()
        })
    }
}
