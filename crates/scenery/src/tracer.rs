//! Finds blocks along a ray or near a place. Each is taken for a box.

use bevy::{math::Affine3A, prelude::*};
use bevy_rapier3d::parry::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy},
    query::Ray,
};
use parapet_city::{Block, Shape};

use crate::layout::LightmapLayout;

/// Of its bounds, the share that a box as bulky as a round block has.
const ROUND: f32 = 0.8;

pub struct RayTracer {
    tree: Bvh,
    boxes: Vec<TracedBox>,
}

pub struct TracedBox {
    pub block: usize,
    pub from_world: Affine3A,
    pub half: Vec3A,
}

impl RayTracer {
    pub fn new(layout: &LightmapLayout, counts: impl Fn(&Block) -> bool) -> Self {
        let blocks = layout.blocks.iter().enumerate().filter(|(_, (block, _))| counts(block));
        let (boxes, bounds): (Vec<_>, Vec<_>) = blocks
            .map(|(nth, &(block, pose))| {
                let fullness = match block.shape {
                    Shape::Drum => Vec3::splat(ROUND).with_y(1.0),
                    Shape::Pipe => Vec3::splat(ROUND).with_z(1.0),
                    Shape::Clump => Vec3::splat(ROUND * ROUND),
                    Shape::Box | Shape::Unseen => Vec3::ONE,
                };
                let half = block.size * fullness / 2.0;
                let from_world = Affine3A::from_rotation_translation(pose.rot, pose.pos).inverse();
                let bounds =
                    Aabb::from_half_extents(pose.pos, Mat3::from_quat(pose.rot).abs() * half);
                (TracedBox { block: nth, from_world, half: half.into() }, bounds)
            })
            .unzip();
        Self { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds), boxes }
    }

    /// The first block but `own` within `length`, and how far off it is.
    pub fn cast(&self, from: Vec3, way: Vec3, length: f32, own: usize) -> Option<(usize, f32)> {
        let (leaf, distance) = self.tree.cast_ray(&Ray::new(from, way), length, |leaf, _| {
            let traced = &self.boxes[leaf as usize];
            let start = traced.from_world.transform_point3a(from.into());
            let pace = traced.from_world.transform_vector3a(way.into()).recip();
            let [low, high] = [-traced.half, traced.half].map(|side| (side - start) * pace);
            let enters = low.min(high).max_element().max(0.0);
            (traced.block != own && enters <= low.max(high).min_element()).then_some(enters)
        })?;
        Some((self.boxes[leaf as usize].block, distance))
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3, own: usize) -> bool {
        let (way, length) = (to - from).normalize_and_length();
        self.cast(from, way, length, own).is_none()
    }

    pub fn is_buried(&self, point: Vec3, own: usize) -> bool {
        let mut is_buried = false;
        self.near(point, Vec3::ZERO, |traced| {
            let inside = traced.from_world.transform_point3a(point.into()).abs().cmplt(traced.half);
            is_buried |= traced.block != own && inside.all();
        });
        is_buried
    }

    pub fn near(&self, centre: Vec3, half: Vec3, mut visit: impl FnMut(&TracedBox)) {
        for leaf in self.tree.intersect_aabb(&Aabb::from_half_extents(centre, half)) {
            visit(&self.boxes[leaf as usize]);
        }
    }
}
