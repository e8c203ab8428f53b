//! Two bones and a hinge: an arm or a leg.

use bevy::prelude::*;
use parapet_core::{avatar::Limb, math::Pose};

/// The circle on which the middle joint can lie.
pub struct Swivel {
    pub root: Vec3,
    pub axis: Vec3,
    pub centre: Vec3,
    pub radius: f32,
    reach: f32,
}

impl Swivel {
    pub fn new(root: Vec3, target: Vec3, upper: f32, lower: f32) -> Self {
        let axis = (target - root).normalize_or(Vec3::NEG_Y);
        let shortest = (upper - lower).abs().max(1e-4);
        let reach = root.distance(target).min(upper + lower).max(shortest);
        let along = (upper * upper - lower * lower + reach * reach) / (2.0 * reach);
        let radius = (upper * upper - along * along).max(0.0).sqrt();
        Self { root, axis, centre: root + axis * along, radius, reach }
    }

    /// The nearest direction to `way` that the middle joint can point in.
    pub fn square(&self, way: Vec3) -> Vec3 {
        let across = way.reject_from_normalized(self.axis).try_normalize();
        // Twice, since a way that is nearly along the axis leaves mostly rounding.
        let across = across.and_then(|way| way.reject_from_normalized(self.axis).try_normalize());
        across.unwrap_or_else(|| self.axis.any_orthonormal_vector())
    }

    pub fn limb(&self, bend: Vec3, end: Quat) -> Limb {
        Limb {
            root: self.root,
            middle: self.centre + bend * self.radius,
            end: Pose::new(self.root + self.axis * self.reach, end),
            bend,
        }
    }
}
