//! Solids that move or go, and what becomes of whatever rests on them.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{solids::SolidBox, static_box};
use crate::math::Pose;

/// Guards find their way as if it were not there.
#[derive(Component)]
pub struct MovingSolid;

/// Move it by its `Transform` and its [`SolidBox`] together.
pub fn moving_box(pose: Pose, size: Vec3, layer: Group) -> impl Bundle {
    let body = (MovingSolid, RigidBody::KinematicPositionBased, Transform::from(pose));
    (static_box(pose, size, layer), body)
}

/// A drawer or a lift has moved, and whatever rests in it goes too.
#[derive(Message, Clone, Copy, Debug)]
pub struct CargoMoved {
    /// As it was before.
    pub space: SolidBox,
    pub travel: Vec3,
    pub has_stopped: bool,
}

/// A pane has broken there, or a hatch has moved from there, so whatever rests on it must fall.
#[derive(Message, Clone, Copy, Debug, Deref)]
pub struct SupportLost(pub SolidBox);
