//! A solid grown by the radius of what must pass it, and the part of a cell that it takes up.

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};

use crate::physics::SolidBox;

/// Metres. Every face of a cell lies on a multiple of it, so faces can be compared exactly.
pub const GRID: f32 = 1.0 / 32.0;
/// Metres by which the cells that stand for a slanting solid may stick out of it.
pub const ROUGHNESS: f32 = 0.3;
/// Metres of air beside a slanting solid that are worth a cell of their own.
const THINNEST: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medium {
    Open,
    Pane,
    Door,
    Wall,
}

pub struct Obstacle {
    pub medium: Medium,
    bounds: Aabb3d,
    centre: Vec3A,
    /// Each of its own axes, and its half size along that.
    slabs: [(Vec3A, f32); 3],
    /// Its bounds are too rough to stand for it.
    is_slanting: bool,
}

impl Obstacle {
    pub fn new(solid: &SolidBox, margin: f32, medium: Medium) -> Self {
        let slab = |axis: usize| {
            (Vec3A::from(solid.pose.rot * Vec3::AXES[axis]), solid.half_size[axis] + margin)
        };
        let mut obstacle = Self {
            medium,
            bounds: onto_grid(solid.bounds().grow(Vec3A::splat(margin))),
            centre: solid.pose.pos.into(),
            slabs: [0, 1, 2].map(slab),
            is_slanting: true,
        };
        obstacle.is_slanting = obstacle.axis_to_halve(obstacle.bounds).is_some();
        obstacle
    }

    /// Bounds that hold all of it that is in a cell.
    pub fn clip(&self, cell: Aabb3d) -> Option<Aabb3d> {
        let rough = overlap(self.bounds, cell)?;
        if !self.is_slanting {
            return Some(rough);
        }
        let mut tight = rough;
        for (normal, half) in self.slabs {
            // How far a point can be from the middle on each axis, and still be in this slab.
            let (middle, shares) = (tight.center(), normal.abs() * tight.half_size());
            let (offset, slack) = (normal.dot(self.centre - middle), half + shares.element_sum());
            let (a, b) = ((offset - slack + shares) / normal, (offset + slack - shares) / normal);
            let is_bound = normal.abs().cmpgt(Vec3A::splat(1e-3));
            let min = Vec3A::select(is_bound, middle + a.min(b), tight.min);
            let max = Vec3A::select(is_bound, middle + a.max(b), tight.max);
            tight = overlap(tight, Aabb3d { min, max })?;
        }
        let Aabb3d { min, max } = onto_grid(tight);
        Some(Aabb3d {
            min: Vec3A::select(min.cmpgt(rough.min + THINNEST), min, rough.min),
            max: Vec3A::select(max.cmplt(rough.max - THINNEST), max, rough.max),
        })
    }

    /// For a cell that sticks too far out of it, the axis that is most to blame.
    pub fn axis_to_halve(&self, cell: Aabb3d) -> Option<usize> {
        if !self.is_slanting {
            return None;
        }
        self.slabs.iter().find_map(|&(normal, half)| {
            let shares = normal.abs() * cell.half_size();
            let farthest = normal.dot(cell.center() - self.centre).abs() + shares.element_sum();
            (farthest > half + ROUGHNESS).then(|| shares.max_position())
        })
    }
}

fn onto_grid(bounds: Aabb3d) -> Aabb3d {
    Aabb3d { min: (bounds.min / GRID).floor() * GRID, max: (bounds.max / GRID).ceil() * GRID }
}

/// None if they only touch.
fn overlap(a: Aabb3d, b: Aabb3d) -> Option<Aabb3d> {
    let (min, max) = (a.min.max(b.min), a.max.min(b.max));
    min.cmplt(max).all().then_some(Aabb3d { min, max })
}
