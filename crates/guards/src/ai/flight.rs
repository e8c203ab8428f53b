//! Where a drone chooses to fly, and how it finds its way home.

use bevy::prelude::*;
use parapet_core::math::horizontal;

use super::{agent::AgentItem, context::AiContext};
use crate::nav::air;

/// Corners that a drone remembers. It goes no farther than it can retrace.
const LONGEST_TRAIL: usize = 256;

impl AgentItem<'_, '_> {
    pub(super) fn plan_flight(
        &mut self,
        goal: Vec3,
        radius: f32,
        context: &AiContext,
    ) -> Vec<Vec3> {
        let (from, post) = (self.state.pos, self.patrol.post.pos);
        let detours = &context.tuning.movement.drone_detours;
        let path = |from, to| air::path(&context.solids, from, to, radius, detours);
        let trail = &mut self.steering.trail;
        if path(from, post).is_some() {
            trail.0.clear();
        }
        trail.pass(from);
        let is_on_route = goal == post || self.patrol.route.contains(&goal);
        match path(from, goal) {
            None if is_on_route && trail.0.len() > 1 => {
                let onward = path(trail.0[0], goal).or_else(|| path(trail.0[0], post));
                trail.0.iter().rev().copied().chain(onward.unwrap_or_default()).collect()
            }
            _ if !is_on_route && trail.0.len() >= LONGEST_TRAIL => Vec::new(),
            Some(corners) => corners,
            None => vec![air::toward(&context.solids, from, goal, radius)],
        }
    }

    /// Above a place and short of it, from where it can look down on it.
    pub(super) fn vantage(&self, place: Vec3, radius: f32, context: &AiContext) -> Vec3 {
        let height = context.tuning.movement.drone_height.0;
        let short = place.move_towards(self.state.pos.with_y(place.y), height);
        air::toward(&context.solids, place + Vec3::Y * radius, short + Vec3::Y * height, radius)
    }

    /// A drone has no cover, so it keeps its distance and goes round its enemy. It turns back
    /// where a wall would hide them.
    pub(super) fn next_station(
        &self,
        threat: Vec3,
        is_clockwise: &mut bool,
        context: &AiContext,
    ) -> Option<Vec3> {
        let radius = self.kind.hull_radius().filter(|_| self.kind.leaves_post)?;
        let away = horizontal(self.state.pos - threat).normalize_or(Vec3::X);
        let offset =
            away * self.kind.weapon.closes_to.0 + Vec3::Y * context.tuning.movement.drone_height.0;
        let step =
            context.tuning.fight.circles_by.radians() * if *is_clockwise { -1.0 } else { 1.0 };
        let mut stations = [step, -step, 0.0]
            .into_iter()
            .map(|angle| (angle, threat + Quat::from_rotation_y(angle) * offset));
        let (angle, station) = stations.find(|&(_, station)| {
            context.is_clear(station, threat) && context.solids.clearance(station, radius) >= radius
        })?;
        *is_clockwise = angle < 0.0;
        Some(station)
    }
}
