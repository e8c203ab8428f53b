//! The shapes that rounds and blows can hit.

use bevy::{
    math::bounding::{Aabb3d, RayCast3d},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::{id::Id, math::Pose};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Zone {
    Head,
    Torso,
    Arm,
    Leg,
    Foot,
    Shield,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victim {
    Player,
    Guard,
    Target,
    Glass,
    /// A lamp, a beam's emitter or an alarm panel.
    Device,
}

#[derive(Clone, Copy, Debug)]
pub struct HitBox {
    pub owner: Id,
    pub victim: Victim,
    pub zone: Zone,
    pub pose: Pose,
    pub size: Vec3,
}

impl HitBox {
    /// Metres along a ray at which it meets this box, grown by `margin` on every side.
    pub fn distance_along(&self, from: Vec3, travel: Vec3, margin: f32) -> Option<f32> {
        let (direction, range) = Dir3::new_and_length(travel).ok()?;
        let undo = self.pose.rot.inverse();
        RayCast3d::new(undo * (from - self.pose.pos), undo * direction, range)
            .aabb_intersection_at(&Aabb3d::new(Vec3::ZERO, self.size / 2.0 + margin))
    }

    pub fn nearest_point(&self, to: Vec3) -> Vec3 {
        let half = self.size.abs() / 2.0;
        self.pose * Pose::at(to).within(self.pose).pos.clamp(-half, half)
    }

    pub fn distance_to(&self, point: Vec3) -> f32 {
        self.nearest_point(point).distance(point)
    }
}

/// Of everything that is standing, at one moment. As a resource, as they were last drawn.
#[derive(Resource, Clone, Default, Deref)]
pub struct HitBoxes(pub Vec<HitBox>);

impl HitBoxes {
    /// The first box on a ray among those that `counts`, and the metres to it.
    pub fn first(
        &self,
        from: Vec3,
        travel: Vec3,
        margin: f32,
        counts: impl Fn(&HitBox) -> bool,
    ) -> Option<(&HitBox, f32)> {
        (self.iter().filter(|part| counts(part)))
            .filter_map(|part| Some((part, part.distance_along(from, travel, margin)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// The size of a thing that is one hit box, centred on its pose.
#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct Hull(pub Vec3);

/// What a guard holds between itself and a round, in the world.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Shield {
    pub pose: Pose,
    pub size: Vec3,
}
