//! The bodies that Rapier moves.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::{level::LevelScoped, math::Pose};

/// Every dynamic body has these components, and no other that is kept in a table. Rapier then meets
/// them in the order in which they were spawned. Its order across tables can differ between a game
/// and its replay, and with it every fall that follows.
#[derive(Bundle)]
pub struct DynamicBody {
    pub velocity: Velocity,
    pub mass: ColliderMassProperties,
    pub friction: Friction,
    pub restitution: Restitution,
    pub damping: Damping,
    pub shape: (Collider, CollisionGroups),
    pub place: (Transform, GlobalTransform),
    pub kind: (RigidBody, Ccd, LevelScoped),
}

impl DynamicBody {
    pub fn new(pose: Pose, shape: Collider, groups: CollisionGroups) -> Self {
        let (velocity, mass, friction, restitution, damping) = default();
        let place = (pose.into(), Transform::from(pose).into());
        let kind = (RigidBody::Dynamic, Ccd::enabled(), LevelScoped);
        Self { velocity, mass, friction, restitution, damping, shape: (shape, groups), place, kind }
    }
}
