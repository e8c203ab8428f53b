//! A position and a rotation, on OpenXR's axes: +X right, +Y up, −Z forward.

use std::{
    f32::consts::{PI, TAU},
    ops::Mul,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::side::Side;

/// As a component, where a thing is in the world.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    pub pos: Vec3,
    pub rot: Quat,
}

impl Pose {
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    pub const fn new(pos: Vec3, rot: Quat) -> Self {
        Self { pos, rot }
    }

    pub const fn at(pos: Vec3) -> Self {
        Self::new(pos, Quat::IDENTITY)
    }

    pub const fn turned(rot: Quat) -> Self {
        Self::new(Vec3::ZERO, rot)
    }

    /// The motion that turns space by `rot` and leaves `pivot` where it is.
    pub fn about(pivot: Vec3, rot: Quat) -> Self {
        Self::new(pivot - rot * pivot, rot)
    }

    pub fn inverse(self) -> Self {
        let rot = self.rot.inverse();
        Self::new(rot * -self.pos, rot)
    }

    /// This pose as seen from `frame`. Far from the world's centre it keeps more digits than
    /// `frame.inverse() * self`.
    #[inline]
    pub fn within(self, frame: Self) -> Self {
        let undo = frame.rot.inverse();
        Self::new(undo * (self.pos - frame.pos), (undo * self.rot).normalize())
    }

    pub fn forward(self) -> Vec3 {
        self.rot * Vec3::NEG_Z
    }

    pub fn up(self) -> Vec3 {
        self.rot * Vec3::Y
    }

    /// The turn about the vertical, in radians. It stays defined looking straight up or down.
    pub fn yaw(self) -> f32 {
        2.0 * self.rot.y.atan2(self.rot.w)
    }

    /// On the floor below, with only its yaw.
    pub fn level(self) -> Self {
        Self::new(horizontal(self.pos), Quat::from_rotation_y(self.yaw()))
    }

    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        Self::new(
            self.pos.lerp(other.pos, fraction),
            self.rot.slerp(other.rot, fraction).normalize(),
        )
    }

    /// Poses are authored for the right hand, and mirrored across X = 0 for the left.
    pub fn for_side(self, side: Side) -> Self {
        let Self { pos, rot } = self;
        match side {
            Side::Right => self,
            Side::Left => {
                Self::new(pos.with_x(-pos.x), Quat::from_xyzw(rot.x, -rot.y, -rot.z, rot.w))
            }
        }
    }

    pub fn is_valid(self) -> bool {
        self.pos.is_finite() && self.rot.is_finite() && self.rot.is_normalized()
    }
}

impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, local: Self) -> Self {
        Self::new(self * local.pos, (self.rot * local.rot).normalize())
    }
}

impl Mul<Vec3> for Pose {
    type Output = Vec3;

    #[inline]
    fn mul(self, point: Vec3) -> Vec3 {
        self.pos + self.rot * point
    }
}

impl From<Pose> for Transform {
    fn from(pose: Pose) -> Self {
        Self::from_translation(pose.pos).with_rotation(pose.rot)
    }
}

impl From<&Transform> for Pose {
    fn from(transform: &Transform) -> Self {
        Self::new(transform.translation, transform.rotation)
    }
}

pub fn horizontal(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// Radians from one angle to another, the short way round.
pub fn shortest_turn(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}
