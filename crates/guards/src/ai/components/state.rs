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

impl PatrolRoute {
    /// The stop at the end of the leg that a guard is on. Zero is its post.
    pub fn stop_ahead(&self, guard: &Guard) -> usize {
        if guard.pos == self.post.pos {
            return 0;
        }
        let stops: Vec<_> = [self.post.pos].into_iter().chain(self.route.iter().copied()).collect();
        let facing = Quat::from_rotation_y(guard.heading) * Vec3::NEG_Z;
        // There and back are the same line, and only its heading tells them apart.
        let misfit = |stop: usize| {
            let (from, to) = (stops[(stop + stops.len() - 1) % stops.len()], stops[stop]);
            let (way, length) = (to - from).normalize_and_length();
            let nearest = from + way * (guard.pos - from).dot(way).min(length).max(0.0);
            nearest.distance(guard.pos) - way.dot(facing)
        };
        (0..stops.len()).min_by(|&a, &b| misfit(a).total_cmp(&misfit(b))).unwrap_or(0)
    }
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
