//! A guard's simulated state, its patrol route, and whether its AI runs.

use bevy::prelude::*;
use parapet_core::{guard::Guard, id::Id, math::Pose};

/// The guard at the world's last two ticks. What is drawn lies between them.
#[derive(Component, Deref, DerefMut)]
pub struct SimState {
    #[deref]
    pub now: Guard,
    pub before: Guard,
}

#[derive(Component)]
pub struct PatrolRoute {
    pub post: Pose,
    pub route: Vec<Vec3>,
}

/// On a guard for as long as it lives.
#[derive(Component)]
pub struct AiActive;

/// On one that a player has by the neck. It neither senses nor acts.
#[derive(Component)]
pub struct Held {
    pub by: Id,
    /// 0..1. At 1 it passes out.
    pub choked: f32,
}
