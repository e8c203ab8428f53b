//! Plans a guard's path to a goal, and decides when that may use links.

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};

use super::{
    agent::AgentItem,
    components::{steering::MoveSpeed, traversal::Traversal},
    context::AiContext,
    navigation::home_area,
};
use crate::nav::{island::NavIsland, route::Step};

/// The share of `roam` from the end of its map within which a goal needs a wider one.
const MAP_MARGIN: f32 = 0.25;

impl AgentItem<'_, '_> {
    /// The island that it stands on, or has last stood on.
    pub(super) fn ground(&self) -> Option<&NavIsland> {
        self.nav_area?.island(self.island()?)
    }

    fn island(&self) -> Option<usize> {
        self.steering.island.or(self.nav_area?.home)
    }

    /// It keeps its last island if there is none under those feet.
    pub(super) fn find_island(&mut self, feet: Vec3, context: &AiContext) {
        if self
            .ground()
            .is_none_or(|it| it.within(feet, context.tuning.mesh.reach() / 2.0).is_none())
        {
            let found = self.nav_area.and_then(|area| area.map()?.island_at(feet));
            self.steering.island = found.or(self.steering.island);
        }
    }

    /// Not while it is on a link, or waits for a map.
    pub(super) fn has_arrived(&self) -> bool {
        let is_waiting = self.steering.wanted_area.is_some() || self.steering.must_replan;
        self.path.is_empty() && !self.is_traversing() && !is_waiting
    }

    /// One who is on a link stops where that lands.
    pub(super) fn halt(&mut self) {
        self.path.0.clear();
        self.steering.links.clear();
        self.steering.doors_passed.clear();
        (self.steering.goal, self.steering.wanted_area, self.steering.detour) = (None, None, None);
    }

    pub(super) fn go_to(&mut self, goal: Vec3, pace: MoveSpeed, context: &AiContext) {
        self.plan(goal, pace, 0.0, context);
    }

    /// Goes to within a pace or two of a place, if it is of a kind that leaves its post.
    pub(super) fn approach(&mut self, place: Vec3, pace: MoveSpeed, context: &AiContext) {
        if !self.kind.leaves_post {
            return;
        }
        match self.kind.hull_radius() {
            Some(radius) => self.go_to(self.vantage(place, radius, context), pace, context),
            None => self.plan(place, pace, context.tuning.duty.stops_short.0, context),
        }
    }

    pub(super) fn replan(&mut self, context: &AiContext) {
        if let Some(goal) = self.steering.goal {
            self.plan(goal, self.steering.pace, self.steering.stops_short, context);
        }
    }

    fn plan(&mut self, goal: Vec3, pace: MoveSpeed, stops_short: f32, context: &AiContext) {
        self.halt();
        (self.steering.goal, self.steering.pace) = (Some(goal), pace);
        self.steering.stops_short = stops_short;
        let from = self.steering.traversal.as_ref().map_or(self.state.pos, Traversal::landing);
        if from.distance(goal) < context.tuning.movement.arrives_within.0 {
            return;
        }
        if let Some(radius) = self.kind.hull_radius() {
            self.path.0 = self.plan_flight(goal, radius, context).into();
            return;
        }
        self.find_island(from, context);
        self.steering.wanted_area = self.area_wanted_for(goal, context);
        for step in self.plan_steps(from, goal).unwrap_or_default() {
            self.path.0.push_back(step.end());
            if let Step::Link(link) = step {
                self.steering.links.push_back(link);
            }
        }
        let before = self.path.iter().nth_back(1).copied().unwrap_or(from);
        if let Some(end) = self.path.0.back_mut() {
            *end = end.move_towards(before, stops_short);
        }
    }

    /// It takes links when it runs, and to get back to its patrol route.
    fn plan_steps(&self, from: Vec3, goal: Vec3) -> Option<Vec<Step>> {
        let (area, island) = (self.nav_area?, self.island()?);
        let is_on_route = goal == self.patrol.post.pos || self.patrol.route.contains(&goal);
        let is_returning = is_on_route && area.home != Some(island);
        if is_returning || self.steering.pace == MoveSpeed::Run && self.kind.moves.has_any() {
            let route = area.map()?.route_from(island, from, goal, &self.kind.moves)?;
            // With no way home, it stands guard where it is.
            return (route.is_complete || !is_returning).then_some(route.steps);
        }
        Some(self.ground()?.path(from, goal)?.into_iter().map(Step::Walk).collect())
    }

    fn area_wanted_for(&self, goal: Vec3, context: &AiContext) -> Option<Aabb3d> {
        let (mesh, roam) = (&context.tuning.mesh, context.tuning.mesh.roam.0.abs());
        let home = home_area(&self.patrol, mesh);
        let Some(area) = self.nav_area else {
            return Some(home);
        };
        let is_chasing = self.kind.moves.follows && self.steering.pace == MoveSpeed::Run;
        let is_mapped = area.job.area().contains(&Aabb3d::new(goal, roam * MAP_MARGIN));
        let wider = home.merge(&Aabb3d::new(goal, roam)).merge(&Aabb3d::new(self.state.pos, roam));
        let can_grow =
            area.map().is_some() && 2.0 * wider.half_size().max_element() < mesh.widest.0;
        (is_chasing && !is_mapped && can_grow).then_some(wider)
    }
}
