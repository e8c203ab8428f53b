//! Finds what the level is made of at a point.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::math::Pose;

use crate::scenery::{Block, Surface};

#[derive(SystemParam)]
pub struct Blocks<'w, 's>(Query<'w, 's, (&'static Block, &'static Pose)>);

impl Blocks<'_, '_> {
    pub fn surface_near(&self, point: Vec3, reach: f32) -> Option<Surface> {
        let gaps = self
            .0
            .iter()
            .filter(|(block, pose)| pose.pos.distance(point) < block.size.length() / 2.0 + reach)
            .map(|(block, &pose)| {
                let outside = Pose::at(point).within(pose).pos.abs() - block.size / 2.0;
                (outside.max(Vec3::ZERO).length(), block.surface)
            });
        Some(gaps.filter(|(gap, _)| *gap < reach).min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }
}
