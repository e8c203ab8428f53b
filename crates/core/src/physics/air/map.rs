//! The air as cells, which are worked out where a search goes and kept until a solid there changes.

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume},
    platform::collections::HashMap,
    prelude::*,
};

use super::{
    Air,
    chunk::{Cell, Chunk},
    obstacle::{GRID, Medium, ROUGHNESS},
};
use crate::physics::ball;

/// Metres along a chunk's side.
const CHUNK: f32 = 16.0;
/// With more than this, the map starts afresh.
const MOST_CHUNKS: usize = 4096;
/// Metres that a way keeps from solids, besides the radius.
const SKIN: f32 = 0.01;
/// Metres round a chunk in which solids are looked for, since one may have moved since the last tick.
const MOVED: f32 = 0.5;
/// Metres that a point keeps inside a cell's edges, so that rounding leaves it there.
pub const INSET: f32 = GRID / 4.0;
/// The nearest cells that are tried for a point that is in none.
const MOST_ENTRIES_TRIED: usize = 8;
/// The work of one question to Rapier, and of each solid in its answer.
const WORK_TO_ASK: u32 = 200;
const WORK_TO_GATHER: u32 = 25;

/// Where the centre of a ball can be.
///
/// What a map already holds decides how soon a search ends. So the view must keep its own, or a
/// replay would differ.
pub struct AirMap {
    radius: f32,
    chunks: HashMap<IVec3, Chunk>,
    revision: u64,
    /// Since a search last took it.
    pub(super) work: u32,
}

impl AirMap {
    pub fn new(radius: f32) -> Self {
        Self { radius, chunks: default(), revision: 0, work: 0 }
    }

    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Forgets wherever solids have changed.
    pub(super) fn refresh(&mut self, air: &Air) {
        let margin = Vec3A::splat(self.radius + SKIN);
        match air.changes.since(self.revision).filter(|_| self.chunks.len() <= MOST_CHUNKS) {
            None => self.chunks.clear(),
            Some(places) => {
                for place in places.map(|it| it.grow(margin)) {
                    self.chunks.retain(|&key, _| !bounds_of(key).intersects(&place));
                }
            }
        }
        self.revision = air.changes.revision;
    }

    fn chunk(&mut self, air: &Air, key: IVec3) -> (&mut Chunk, &mut u32) {
        let (margin, work) = (self.radius + SKIN, &mut self.work);
        let chunk = self.chunks.entry(key).or_insert_with(|| {
            let bounds = bounds_of(key);
            let obstacles = air.obstacles(bounds.grow(Vec3A::splat(margin + MOVED)), margin);
            *work += WORK_TO_ASK + WORK_TO_GATHER * obstacles.len() as u32;
            Chunk::new(bounds, obstacles)
        });
        (chunk, work)
    }

    /// Adds the cells that reach into an area, other than walls.
    fn cells(&mut self, air: &Air, area: Aabb3d, found: &mut Vec<Cell>) {
        let (low, high) = (key_of(area.min), key_of(area.max));
        for x in low.x..=high.x {
            for y in low.y..=high.y {
                for z in low.z..=high.z {
                    let (chunk, work) = self.chunk(air, IVec3::new(x, y, z));
                    chunk.cells(Chunk::ROOT, &area, found, work);
                }
            }
        }
    }

    /// Adds the cells that share a face with one, other than walls.
    pub(super) fn neighbours(&mut self, air: &Air, cell: Aabb3d, found: &mut Vec<Cell>) {
        for axis in 0..3 {
            for beyond in [cell.min[axis] - INSET, cell.max[axis] + INSET] {
                let mut face = Aabb3d { min: cell.min + INSET, max: cell.max - INSET };
                (face.min[axis], face.max[axis]) = (beyond, beyond);
                self.cells(air, face, found);
            }
        }
    }

    /// Whether a line is all in open air.
    pub(super) fn is_open(&mut self, air: &Air, mut from: Vec3A, to: Vec3A) -> bool {
        let (mut key, last) = (key_of(from), key_of(to));
        loop {
            // It leaves by the first of the faces that lie between this chunk and the last.
            let (steps, bounds) = ((last - key).signum(), bounds_of(key));
            let mut exit: Option<(usize, f32)> = None;
            for axis in (0..3).filter(|&axis| steps[axis] != 0) {
                let face = if steps[axis] > 0 { bounds.max[axis] } else { bounds.min[axis] };
                let along = (face - from[axis]) / (to[axis] - from[axis]);
                let along = if along > 0.0 { along.min(1.0) } else { 0.0 };
                if exit.is_none_or(|(_, first)| along < first) {
                    exit = Some((axis, along));
                }
            }
            let end = exit.map_or(to, |(_, along)| from.lerp(to, along));
            let (chunk, work) = self.chunk(air, key);
            if !chunk.is_open(Chunk::ROOT, from, end, work) {
                return false;
            }
            let Some((axis, _)) = exit else {
                return true;
            };
            key[axis] += steps[axis];
            from = end;
        }
    }

    /// Metres from a point beside a solid within which there should be open air.
    pub(super) fn entry_reach(&self) -> f32 {
        self.radius.min(CHUNK) + 2.0 * ROUGHNESS
    }

    /// The nearest open air that a ball can move straight to from a point, and its cell.
    pub(super) fn entry(&mut self, air: &Air, point: Vec3A) -> Option<(Vec3A, Cell)> {
        let mut cells = Vec::new();
        self.cells(air, Aabb3d { min: point, max: point }, &mut cells);
        if let Some(&cell) = cells.iter().find(|it| it.medium == Medium::Open) {
            return Some((point, cell));
        }
        self.cells(air, Aabb3d::new(point, Vec3A::splat(self.entry_reach())), &mut cells);
        let open = cells.into_iter().filter(|it| it.medium == Medium::Open);
        let mut entries: Vec<_> = open.map(|it| (nearest_in(it.bounds, point), it)).collect();
        entries.sort_by(|a, b| a.0.distance_squared(point).total_cmp(&b.0.distance_squared(point)));
        entries.into_iter().take(MOST_ENTRIES_TRIED).find(|&(entry, _)| {
            self.work += WORK_TO_ASK;
            air.solids.sweep(&ball(self.radius), point.into(), (entry - point).into()).is_none()
        })
    }
}

pub fn nearest_in(cell: Aabb3d, point: Vec3A) -> Vec3A {
    point.max(cell.min + INSET).min(cell.max - INSET)
}

fn key_of(point: Vec3A) -> IVec3 {
    // Far beyond any level, and small enough to subtract.
    const FARTHEST: Vec3A = Vec3A::splat(1e6);
    (point / CHUNK).floor().max(-FARTHEST).min(FARTHEST).as_ivec3()
}

fn bounds_of(key: IVec3) -> Aabb3d {
    let min = key.as_vec3a() * CHUNK;
    Aabb3d { min, max: min + CHUNK }
}
