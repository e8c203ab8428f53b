//! Finds which of many things that never move are near a place.

use bevy::prelude::*;
use bevy_rapier3d::parry::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy},
    query::{Ray, RayCast},
};

/// Entries added.
const REBUILT_EVERY: usize = 64;

pub struct SpatialIndex<T> {
    tree: Bvh,
    entries: Vec<T>,
}

impl<T> Default for SpatialIndex<T> {
    fn default() -> Self {
        Self { tree: Bvh::new(), entries: Vec::new() }
    }
}

impl<T> SpatialIndex<T> {
    /// `bounds` gives an entry's centre and half size, on the world's axes.
    pub fn new(entries: Vec<T>, bounds: impl Fn(&T) -> (Vec3, Vec3)) -> Self {
        let boxes: Vec<_> = entries.iter().map(|it| aabb(bounds(it))).collect();
        Self { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), entries }
    }

    pub fn add(&mut self, entry: T, bounds: (Vec3, Vec3)) {
        self.tree.insert(aabb(bounds), self.entries.len() as u32);
        self.entries.push(entry);
        // Entries that come in rows make a lopsided tree, which is slow to search.
        if self.entries.len().is_multiple_of(REBUILT_EVERY) {
            self.tree.rebuild(&mut default(), BvhBuildStrategy::Binned);
        }
    }

    /// In the order in which they were given.
    pub fn all(&self) -> &[T] {
        &self.entries
    }

    /// Those within `reach` of a point on each axis.
    pub fn near(&self, point: Vec3, reach: f32) -> Vec<&T> {
        let area = aabb((point, Vec3::splat(reach)));
        self.tree.intersect_aabb(&area).map(|nth| &self.entries[nth as usize]).collect()
    }

    /// Those within `reach` of the way from `from` to `from + travel`.
    pub fn along(&self, from: Vec3, travel: Vec3, reach: f32) -> Vec<&T> {
        let ray = Ray::new(from, travel);
        let met = self.tree.leaves(|node| {
            let bounds = node.aabb();
            Aabb::new(bounds.mins - reach, bounds.maxs + reach).intersects_local_ray(&ray, 1.0)
        });
        met.map(|nth| &self.entries[nth as usize]).collect()
    }
}

fn aabb((centre, half_size): (Vec3, Vec3)) -> Aabb {
    Aabb::from_half_extents(centre, half_size)
}
