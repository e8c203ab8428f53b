//! Where a drone chooses to fly, and how it finds its way there.

use bevy::prelude::*;
use parapet_core::{
    math::horizontal,
    physics::{Acoustics, Air, AirGoal, AirMap, AirSearch, SearchProgress},
};

use super::{
    agent::{AgentItem, Agents, in_order},
    context::{AiContext, DT},
};
use crate::nav::air;

/// Ticks of flight ahead that it checks for a door that has shut.
const LOOKS_AHEAD: f32 = 2.0;

/// How a drone is getting to its goal.
#[derive(Component, Default)]
pub struct Flight {
    /// It hovers until this is done.
    search: Option<FlightSearch>,
    /// Its path at the last tick, which may serve a new goal too.
    last_path: Vec<Vec3>,
    /// Times that it has found its way to this goal barred.
    setbacks: u8,
}

struct FlightSearch {
    from: Vec3,
    to: Vec3,
    search: AirSearch,
}

/// Carries on the drones' searches, which share a budget, and stops any drone whose way is barred.
/// It runs after all that moves them.
pub fn find_ways(context: AiContext, air: Air, mut guards: Agents, mut maps: Local<Vec<AirMap>>) {
    let searching = guards.iter().filter(|it| it.flight.search.is_some()).count().max(1);
    let budget = context.tuning.flight.work_per_tick.get().div_ceil(searching as u32);
    for mut me in in_order(&mut guards) {
        let Some(radius) = me.kind.hull_radius() else {
            continue;
        };
        let Some(goal) = me.steering.goal else {
            *me.flight = Flight::default();
            continue;
        };
        let nth = maps.iter().position(|map| map.radius() == radius).unwrap_or_else(|| {
            maps.push(AirMap::new(radius));
            maps.len() - 1
        });
        // A new goal that it was already at has left it no path, and ends the search.
        if me.state.pos.distance(goal) < context.tuning.movement.arrives_within.0 {
            me.flight.search = None;
        }
        me.continue_search(goal, &air, &mut maps[nth], budget, &context);
        if me.flight.search.is_none() && me.is_barred(radius, &context) {
            me.go_another_way(goal, radius, &context);
        }
        me.flight.last_path.clear();
        if me.flight.search.is_some() {
            // With no path, it would count as having arrived.
            me.path.0 = [me.state.pos].into();
            me.steering.speed = 0.0;
        } else {
            me.flight.last_path.extend(me.path.iter());
        }
    }
}

impl AgentItem<'_, '_> {
    /// The corners on its way, or only its own place if the way needs a search.
    pub(super) fn plan_flight(
        &mut self,
        goal: Vec3,
        radius: f32,
        context: &AiContext,
    ) -> Vec<Vec3> {
        let (from, tuning, solids) = (self.state.pos, &context.tuning.flight, &context.solids);
        self.flight.setbacks = 0;
        // Someone on the move gives it a new goal with each step, and it must not stop for each.
        let is_near = |place: Vec3| place.distance(goal) < tuning.same_goal_within.0;
        let search = self.flight.search.take().filter(|it| is_near(it.to));
        let last_path = &self.flight.last_path;
        let by_last_path = || {
            let leads_on = |&it: &Vec3| is_near(it) && air::is_clear(solids, it, goal, radius);
            let turn_off = last_path.iter().position(leads_on)?;
            Some([&last_path[..=turn_off], &[goal][..]].concat())
        };
        let detours = &context.tuning.movement.drone_detours;
        if let Some(corners) = air::path(solids, from, goal, radius, detours).or_else(by_last_path)
        {
            return corners;
        }
        self.flight.search = search.or_else(|| {
            let range = from.distance(goal) + tuning.longest_detour.0;
            let goals = [AirGoal { pos: goal, range }];
            let search = AirSearch::new(from, &goals, Acoustics::default(), tuning.most_work);
            Some(FlightSearch { from, to: goal, search })
        });
        vec![from]
    }

    /// With no way to its goal, it goes as near as it can.
    fn continue_search(
        &mut self,
        goal: Vec3,
        air: &Air,
        map: &mut AirMap,
        mut budget: u32,
        context: &AiContext,
    ) {
        let Some(FlightSearch { from, search, .. }) = &mut self.flight.search else {
            return;
        };
        let path = match search.advance(air, map, &mut budget) {
            SearchProgress::Paused => return,
            SearchProgress::Found(_, path) => Some(path),
            SearchProgress::Finished => search.nearest_path(),
        };
        let mut corners = path.map(|it| it.points).unwrap_or_default();
        // It goes back to where the search began only if it has been pushed from there.
        corners.retain(|&corner| corner != *from || corner != self.state.pos);
        let end = corners.last().copied().unwrap_or(self.state.pos);
        corners.push(air::toward(&context.solids, end, goal, map.radius()));
        self.path.0 = corners.into();
        self.flight.search = None;
    }

    fn is_barred(&self, radius: f32, context: &AiContext) -> bool {
        let mut from = self.state.pos;
        let mut left = self.kind.run.0.max(self.kind.walk.0) * DT * LOOKS_AHEAD;
        for &corner in self.path.iter() {
            if !air::is_clear(&context.solids, from, from.move_towards(corner, left), radius) {
                return true;
            }
            (left, from) = (left - from.distance(corner), corner);
            if left <= 0.0 {
                break;
            }
        }
        false
    }

    /// After too many setbacks it stays where it is, as if it had arrived.
    fn go_another_way(&mut self, goal: Vec3, radius: f32, context: &AiContext) {
        let setbacks = self.flight.setbacks;
        self.flight.last_path.clear();
        self.path.0.clear();
        if setbacks < context.tuning.flight.most_setbacks {
            self.path.0 = self.plan_flight(goal, radius, context).into();
            self.flight.setbacks = setbacks + 1;
        }
    }

    /// Above a place and short of it, from where it can look down on it.
    pub(super) fn vantage(&self, place: Vec3, radius: f32, context: &AiContext) -> Vec3 {
        let (height, low) = (context.tuning.movement.drone_height.0, place + Vec3::Y * radius);
        let short = place.move_towards(self.state.pos.with_y(place.y), height);
        let wanted = short + Vec3::Y * height;
        let slanting = air::toward(&context.solids, low, wanted, radius);
        if slanting == wanted {
            return wanted;
        }
        let level = air::up_and_across(&context.solids, low, wanted, radius);
        if context.is_clear(level, low) { level } else { slanting }
    }

    /// A drone has no cover, so it keeps its distance and goes round its enemy. It turns back
    /// where a wall would hide them, and comes lower and nearer where there is no room for that.
    pub(super) fn next_station(
        &self,
        threat: Vec3,
        is_clockwise: &mut bool,
        context: &AiContext,
    ) -> Option<Vec3> {
        let radius = self.kind.hull_radius().filter(|_| self.kind.leaves_post)?;
        let (solids, tuning) = (&context.solids, &context.tuning);
        let away = horizontal(self.state.pos - threat).normalize_or(Vec3::X);
        let offset = away * self.kind.weapon.closes_to.0 + Vec3::Y * tuning.movement.drone_height.0;
        let step = tuning.fight.circles_by.radians() * if *is_clockwise { -1.0 } else { 1.0 };
        let open = |angle: f32| (angle, threat + Quat::from_rotation_y(angle) * offset);
        let cramped = |angle| {
            let station = air::up_and_across(solids, threat, open(angle).1, radius);
            let has_room = horizontal(station - threat).length() >= tuning.flight.nearest_station.0;
            has_room.then_some((angle, station))
        };
        let onward = [step, -step].into_iter();
        let in_place = [open(0.0)].into_iter().chain(cramped(0.0));
        let mut stations =
            onward.clone().map(open).chain(onward.filter_map(cramped)).chain(in_place);
        let (angle, station) = stations.find(|&(_, station)| {
            context.is_clear(station, threat)
                && solids.clearance(station, 2.0 * radius) >= radius
                && air::is_clear(solids, self.state.pos, station, radius)
        })?;
        *is_clockwise = angle < 0.0;
        Some(station)
    }
}
