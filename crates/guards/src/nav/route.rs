//! A route across a map: straight walks, and the links between them.

use std::sync::Arc;

use bevy::prelude::*;

use super::{floors::Floor, link::Link, map::NavMap, search::Direction};
use crate::data::MoveLimits;

#[derive(Clone, Debug)]
pub enum Step {
    /// In a straight line, to this point.
    Walk(Vec3),
    /// The step before it is a walk to its `from`.
    Link(Arc<Link>),
}

impl Step {
    pub fn end(&self) -> Vec3 {
        match self {
            Self::Walk(to) => *to,
            Self::Link(link) => link.to,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Route {
    /// The first is a walk onto the mesh, and the last is a walk too.
    pub steps: Vec<Step>,
    /// Whether it ends on the floor under the goal. If not, it ends at the nearest place from which
    /// there is a way back.
    pub is_complete: bool,
}

impl NavMap {
    /// The quickest by those moves. None if `from` is not on the mesh.
    pub fn route(&self, from: Vec3, to: Vec3, moves: &MoveLimits) -> Option<Route> {
        self.route_from(self.island_at(from)?, from, to, moves)
    }

    pub(crate) fn route_from(
        &self,
        island: usize,
        from: Vec3,
        to: Vec3,
        moves: &MoveLimits,
    ) -> Option<Route> {
        let start = self.nearest_floor(island, from)?;
        let can_reach = self.reachable(island, moves, Direction::Out);
        let under = self.floor_under(to, None).filter(|it| can_reach[self.island_of(*it)]);
        let goal = under.or_else(|| self.nearest_safe_floor(island, to, moves, &can_reach))?;
        let walk = (self.island_of(goal) == island).then(|| self.join(start, &[], goal)).flatten();
        let most = walk.as_ref().map_or(f32::INFINITY, |(_, cost)| *cost);
        let is_direct = most < start.point.distance(goal.point) + self.tuning.effort.0;
        let links = (!is_direct).then(|| self.cheapest_links(start, goal, moves, most)).flatten();
        // The search only estimates each walk.
        let linked = links.and_then(|links| self.join(start, &links, goal));
        let (steps, _) = linked.filter(|(_, cost)| *cost < most).or(walk)?;
        Some(Route { steps, is_complete: under.is_some() })
    }

    fn island_of(&self, floor: Floor) -> usize {
        self.polygons[floor.polygon].island
    }

    fn nearest_floor(&self, island: usize, to: Vec3) -> Option<Floor> {
        self.floor_under(self.islands.get(island)?.nearest(to)?, Some(island))
    }

    /// On this island, or on one that is clearly nearer and has a way there and back.
    fn nearest_safe_floor(
        &self,
        own: usize,
        to: Vec3,
        moves: &MoveLimits,
        can_reach: &[bool],
    ) -> Option<Floor> {
        let can_return = self.reachable(own, moves, Direction::Back);
        let mut best = self.nearest_floor(own, to)?;
        let mut to_beat = best.point.distance(to) - self.tuning.effort.0;
        for island in (0..self.islands.len()).filter(|&it| can_reach[it] && can_return[it]) {
            if self.islands[island].bounds.closest_point(to).distance(to.into()) < to_beat
                && let Some(floor) = self.nearest_floor(island, to)
                && floor.point.distance(to) < to_beat
            {
                (best, to_beat) = (floor, floor.point.distance(to));
            }
        }
        Some(best)
    }

    /// Adds the walks before, between and after some links. It gives their cost too.
    fn join(&self, start: Floor, links: &[&Arc<Link>], goal: Floor) -> Option<(Vec<Step>, f32)> {
        let (mut steps, mut cost, mut at) = (vec![Step::Walk(start.point)], 0.0, start);
        for link in links.iter().map(Some).chain([None]) {
            let to = link.map_or(goal.point, |link| link.from);
            let corners = self.islands[self.island_of(at)].path(at.point, to)?;
            // The first is where it stands, and the last is only near `to`.
            let between = corners.get(1..corners.len().saturating_sub(1)).unwrap_or_default();
            for &corner in between.iter().chain([&to]) {
                cost += std::mem::replace(&mut at.point, corner).distance(corner);
                steps.push(Step::Walk(corner));
            }
            if let Some(&link) = link {
                cost += self.cost(link);
                steps.push(Step::Link(link.clone()));
                at = Floor { point: link.to, polygon: link.polygons[1] };
            }
        }
        Some((steps, cost))
    }
}
