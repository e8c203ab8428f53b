//! What knocks a gun about in the hand. Each knock restarts from rest, so none can stack, and
//! each ends in exactly nothing.

use bevy::prelude::*;
use parapet_core::{
    avatar::Socket,
    math::{Pose, Side},
};

use super::hands::Hands;
use crate::data::{GunDefinition, NudgeTuning, RecoilSpec};

/// Seconds: older than any curve.
const LONG_AGO: f32 = 1e6;

pub struct Recoil {
    pub age: f32,
    /// The random part of the turn at its peak: a sample of the spread cone.
    pub(crate) scatter: Quat,
    pub(crate) scale: f32,
}

impl Default for Recoil {
    fn default() -> Self {
        Self { age: LONG_AGO, scatter: Quat::IDENTITY, scale: 0.0 }
    }
}

impl Recoil {
    /// In the gun's frame.
    pub fn displacement(&self, spec: &RecoilSpec, grip: Vec3) -> Pose {
        let during = |end: f32| f32::from(self.age < end);
        let degrees = spec.rotation.at(self.age) * during(spec.rotation.end());
        let back = spec.position.at(self.age) * during(spec.position.end());
        let share = degrees / spec.rotation.peak().max(f32::EPSILON);
        let scatter = Quat::from_scaled_axis(self.scatter.to_scaled_axis() * share);
        let rise = Quat::from_rotation_x(degrees.to_radians() * self.scale);
        Pose::at(self.scatter * Vec3::Z * back * self.scale) * Pose::about(grip, scatter * rise)
    }
}

#[derive(Default)]
pub struct Nudge {
    pub age: f32,
    push: Vec3,
    lever: Vec3,
    pivot: Vec3,
}

impl Nudge {
    /// A push at a point, both in the gun's frame. The gun pivots where it is held.
    pub(crate) fn new(
        gun: Entity,
        design: &GunDefinition,
        hands: &Hands,
        at: Vec3,
        push: Vec3,
    ) -> Self {
        let held: Vec<_> = [Socket::Grip, Socket::Foregrip]
            .into_iter()
            .filter_map(|socket| {
                hands.on(gun, socket).map(|side: Side| design.socket(socket, side).pos)
            })
            .collect();
        let pivot = held.iter().sum::<Vec3>() / held.len().max(1) as f32;
        Self { age: 0.0, push, lever: at - pivot, pivot }
    }

    pub fn displacement(&self, tuning: &NudgeTuning) -> Pose {
        let push = self.push * tuning.shape.at(self.age) * f32::from(self.age < tuning.shape.end());
        // A gun that is pushed far from its pivot is a long gun, and that much harder to turn.
        let inertia = tuning.radius_of_gyration.0.powi(2) + self.lever.length_squared();
        let turn = Quat::from_scaled_axis(self.lever.cross(push) / inertia.max(f32::EPSILON));
        Pose::at(push) * Pose::about(self.pivot, turn)
    }
}
