//! A solved body, which hit boxes follow and models are drawn on.

use bevy::prelude::*;

use super::state::Avatar;
use crate::math::{Pose, Sided};

/// In world space. A torso bone's +Y runs up the spine, and its −Z is forward.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Skeleton {
    /// Midway between the hips.
    pub pelvis: Pose,
    pub chest: Pose,
    /// The base of the neck.
    pub neck: Pose,
    /// Where the skull turns on it.
    pub head: Pose,
    pub arms: Sided<Limb>,
    pub legs: Sided<Limb>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limb {
    /// The shoulder or hip.
    pub root: Vec3,
    /// The elbow or knee.
    pub middle: Vec3,
    /// The wrist or ankle. It falls short of a target that is out of reach.
    pub end: Pose,
    /// The way that the middle joint points, square to the line from root to end.
    pub bend: Vec3,
}

impl Limb {
    /// The upper and the lower bone, each at its top end, with +Y back along it and X on the hinge.
    pub fn bones(&self) -> [Pose; 2] {
        let hinge = (self.end.pos - self.root).cross(self.bend).normalize_or(Vec3::X);
        [(self.root, self.middle), (self.middle, self.end.pos)].map(|(from, to)| {
            let up = (from - to).normalize_or(Vec3::Y);
            let back =
                hinge.cross(up).try_normalize().unwrap_or_else(|| up.any_orthonormal_vector());
            Pose::new(from, Quat::from_mat3(&Mat3::from_cols(up.cross(back), up, back)).normalize())
        })
    }

    /// Of the upper and the lower bone.
    pub fn lengths(&self) -> [f32; 2] {
        [self.root.distance(self.middle), self.middle.distance(self.end.pos)]
    }
}

/// The head and hands of a figure who is no player. Its body is solved as a player's is.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Skeleton)]
pub struct NpcAvatar {
    pub avatar: Avatar,
    /// Its skeleton is then left to whoever let it go.
    pub is_limp: bool,
}
