//! The path of a magazine through its well.

use bevy::prelude::*;
use parapet_core::math::Pose;

/// A cubic from the mouth to the seat, with their +Y axes as its tangents. A place on it is a
/// depth in metres from the mouth. Below zero it runs straight on, out of the gun.
#[derive(Clone, Copy, Debug)]
pub struct WellSpline {
    pub mouth: Pose,
    pub seat: Pose,
    pub length: f32,
    path: CubicSegment<Vec3>,
}

impl WellSpline {
    pub(super) fn new(mouth: Pose, seat: Pose) -> Self {
        let length = mouth.pos.distance(seat.pos);
        let path = CubicSegment::new_bezier([
            mouth.pos,
            mouth.pos + mouth.up() * length / 3.0,
            seat.pos - seat.up() * length / 3.0,
            seat.pos,
        ]);
        Self { mouth, seat, length, path }
    }

    pub fn at(&self, depth: f32) -> Pose {
        if depth <= 0.0 {
            return self.mouth * Pose::at(Vec3::Y * depth);
        }
        let along = (depth / self.length).min(1.0);
        Pose::new(self.path.position(along), self.mouth.rot.slerp(self.seat.rot, along))
    }

    /// The depth nearest to a point, no deeper than the seat.
    pub fn depth_of(&self, point: Vec3) -> f32 {
        /// Each cuts the error by the curve's bend, which is slight.
        const REFINEMENTS: usize = 4;
        (0..REFINEMENTS).fold(0.0, |depth: f32, _| {
            let here = self.at(depth);
            (depth + (point - here.pos).dot(here.up())).min(self.length)
        })
    }
}
