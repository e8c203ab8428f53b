//! Casts rays and bodies against a copy of the level's boxes, which a thread can do without Rapier.

use bevy::{
    math::bounding::{Aabb3d, IntersectsVolume},
    prelude::*,
};
use parapet_core::{
    math::horizontal,
    physics::{SolidBox, SpatialIndex},
};

/// In radii to each side of a line: a body on it, and another beside that.
const CORRIDOR: f32 = 3.5;

/// An upright capsule that floats a step above the feet, as a courier's does.
#[derive(Clone, Copy)]
pub struct BodyShape {
    pub radius: f32,
    pub step: f32,
    pub height: f32,
}

struct Obstacle {
    centre: Vec3,
    to_local: Mat3,
    half_size: Vec3,
    /// The half size that the body's middle cannot enter. Its corners are square, to be safe.
    grown: Vec3,
    /// Its half size on the world's axes.
    extent: Vec3,
}

impl Obstacle {
    fn new(solid: &SolidBox, body: BodyShape) -> Self {
        let to_world = Mat3::from_quat(solid.pose.rot);
        let to_local = to_world.transpose();
        let half_axis = ((body.height - body.step) / 2.0 - body.radius).max(0.0);
        Self {
            centre: solid.pose.pos,
            to_local,
            half_size: solid.half_size,
            grown: solid.half_size + to_local.y_axis.abs() * half_axis + body.radius,
            extent: to_world.abs() * solid.half_size,
        }
    }

    fn top(&self) -> f32 {
        self.centre.y + self.extent.y
    }

    /// The share of the travel at which a point enters it. Zero from inside.
    fn entry(&self, from: Vec3, travel: Vec3, half_size: Vec3) -> Option<f32> {
        let (start, travel) = (self.to_local * (from - self.centre), self.to_local * travel);
        let (a, b) = ((-half_size - start) / travel, (half_size - start) / travel);
        let enters = a.min(b).max_element().max(0.0);
        (enters < a.max(b).min_element().min(1.0)).then_some(enters)
    }
}

/// They are indexed as seen from above.
pub struct Obstacles {
    index: SpatialIndex<Obstacle>,
    body: BodyShape,
}

impl Obstacles {
    pub fn new<'a>(
        area: Aabb3d,
        solids: impl Iterator<Item = &'a SolidBox>,
        body: BodyShape,
    ) -> Self {
        // A jump from the highest floor goes above the area.
        let area = Aabb3d { max: area.max.with_y(f32::MAX), ..area };
        let all = solids.map(|solid| Obstacle::new(solid, body));
        let inside = all.filter(|it| Aabb3d::new(it.centre, it.extent).intersects(&area));
        let index = SpatialIndex::new(inside.collect(), |it| {
            (horizontal(it.centre), it.extent.with_y(1.0))
        });
        Self { index, body }
    }

    /// Those that a body could meet anywhere over or under a line, between two heights of its feet.
    pub fn along(&self, from: Vec3, travel: Vec3, [low, high]: [f32; 2]) -> Nearby<'_> {
        let mut obstacles = self.index.along(horizontal(from), travel, CORRIDOR * self.body.radius);
        obstacles
            .retain(|it| it.top() > low && it.centre.y - it.extent.y < high + self.body.height);
        Nearby { obstacles, body: self.body }
    }
}

pub struct Nearby<'a> {
    obstacles: Vec<&'a Obstacle>,
    body: BodyShape,
}

impl Nearby<'_> {
    /// Each obstacle in the way of a body whose feet go along a line, and the share of it before that.
    fn hits(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = (f32, &Obstacle)> {
        let middle = from + Vec3::Y * self.body.step.midpoint(self.body.height);
        let hit = move |it: &Obstacle| it.entry(middle, to - from, it.grown);
        self.obstacles.iter().filter_map(move |&it| Some((hit(it)?, it)))
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.hits(from, to).next().is_none()
    }

    /// Metres that a body goes before it is stopped.
    pub fn sweep(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let share = self.hits(from, to).map(|(share, _)| share).reduce(f32::min);
        share.map(|share| share * from.distance(to))
    }

    /// The height to which the feet must rise to go level from `from` to over `to`, if that is
    /// under `ceiling`.
    pub fn crest(&self, from: Vec3, to: Vec3, ceiling: f32) -> Option<f32> {
        let mut height = from.y;
        while height <= ceiling {
            let tops = self.hits(from.with_y(height), to.with_y(height)).map(|(_, it)| it.top());
            match tops.reduce(f32::max) {
                None => return Some(height),
                Some(top) if top > height => height = top,
                Some(_) => break,
            }
        }
        None
    }

    /// The floor within a step of a point.
    pub fn floor(&self, near: Vec3) -> Option<Vec3> {
        let (from, down) = (near + Vec3::Y * self.body.step, Vec3::NEG_Y * 2.0 * self.body.step);
        let shares = self.obstacles.iter().filter_map(|it| it.entry(from, down, it.half_size));
        shares.reduce(f32::min).filter(|&share| share > 0.0).map(|share| from + down * share)
    }
}
