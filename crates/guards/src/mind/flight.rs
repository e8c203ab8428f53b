//! Where a drone chooses to fly, and how it finds its way home.

use bevy::prelude::*;
use parapet_core::math::horizontal;

use super::{Scene, SentryItem};
use crate::nav::air;

/// Corners that a drone remembers. It goes no farther than it can retrace.
const LONGEST_TRAIL: usize = 256;

/// The corners since a drone last had a way of its own to its post.
#[derive(Default)]
pub struct Trail(Vec<Vec3>);

impl Trail {
    /// Going back over the trail rubs it out, so that it never holds a leg that was not flown.
    pub fn pass(&mut self, corner: Vec3) {
        match self.0.iter().position(|earlier| *earlier == corner) {
            Some(nth) => self.0.truncate(nth + 1),
            None => self.0.push(corner),
        }
    }
}

impl SentryItem<'_, '_> {
    pub(super) fn plan_flight(&mut self, goal: Vec3, radius: f32, scene: &Scene) -> Vec<Vec3> {
        let (from, post) = (self.state.pos, self.beat.post.pos);
        let detours = &scene.tuning.travel.drone_detours;
        let path = |from, to| air::path(&scene.solids, from, to, radius, detours);
        let trail = &mut self.legs.trail;
        if path(from, post).is_some() {
            trail.0.clear();
        }
        trail.pass(from);
        let is_on_beat = goal == post || self.beat.route.contains(&goal);
        match path(from, goal) {
            None if is_on_beat && trail.0.len() > 1 => {
                let onward = path(trail.0[0], goal).or_else(|| path(trail.0[0], post));
                trail.0.iter().rev().copied().chain(onward.unwrap_or_default()).collect()
            }
            _ if !is_on_beat && trail.0.len() >= LONGEST_TRAIL => Vec::new(),
            Some(corners) => corners,
            None => vec![air::toward(&scene.solids, from, goal, radius)],
        }
    }

    /// Above a place and short of it, from where it can look down on it.
    pub(super) fn vantage(&self, place: Vec3, radius: f32, scene: &Scene) -> Vec3 {
        let height = scene.tuning.travel.drone_height.0;
        let short = place.move_towards(self.state.pos.with_y(place.y), height);
        air::toward(&scene.solids, place + Vec3::Y * radius, short + Vec3::Y * height, radius)
    }

    /// A drone has no cover, so it keeps its distance and goes round its enemy. It turns back
    /// where a wall would hide them.
    pub(super) fn next_station(
        &self,
        threat: Vec3,
        is_clockwise: &mut bool,
        scene: &Scene,
    ) -> Option<Vec3> {
        let radius = self.kind.hull_radius().filter(|_| self.kind.leaves_post)?;
        let away = horizontal(self.state.pos - threat).normalize_or(Vec3::X);
        let offset =
            away * self.kind.weapon.closes_to.0 + Vec3::Y * scene.tuning.travel.drone_height.0;
        let step = scene.tuning.fight.circles_by.radians() * if *is_clockwise { -1.0 } else { 1.0 };
        let mut stations = [step, -step, 0.0]
            .into_iter()
            .map(|angle| (angle, threat + Quat::from_rotation_y(angle) * offset));
        let (angle, station) = stations.find(|&(_, station)| {
            scene.is_clear(station, threat) && scene.solids.clearance(station, radius) >= radius
        })?;
        *is_clockwise = angle < 0.0;
        Some(station)
    }
}
