//! Fighting as a person would: it shoots what it sees, and backs out of sight to reload and heal.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{
    guard::{Activity, Alert},
    id::Id,
    input::Action,
};
use parapet_snapshot::GuardState;

use super::running::{Arrival, Pace};
use crate::{geometry::along, pilot::Pilot, stuck::Outcome};

impl Pilot {
    /// The nearest first.
    pub(crate) fn threats(&self) -> impl Iterator<Item = &GuardState> {
        self.living_guards().into_iter().filter(|it| it.activity != Activity::Offline)
    }

    fn target(&self, within: f32) -> Option<&GuardState> {
        let seen = || self.threats().filter(|it| it.exposed.is_some());
        let near = seen().find(|it| it.pos.distance(self.pos()) < within);
        let range = within.max(self.tuning.cover.answers_within.0);
        let is_hostile = |it: &&GuardState| it.state == Alert::Fighting && it.kind != "camera";
        seen().filter(is_hostile).find(|it| it.pos.distance(self.pos()) < range).or(near)
    }

    fn is_met(&self, within: f32) -> bool {
        let attacker = self.attacker().and_then(|it| self.guard(it).ok());
        let is_near =
            |it: &GuardState| it.pos.distance(self.pos()) < self.tuning.cover.answers_within.0;
        self.target(within).is_some() || attacker.is_some_and(is_near)
    }

    /// One that it has heard, or has just lost from view.
    fn lurker(&self) -> Option<Vec3> {
        let is_near =
            |it: &GuardState| it.pos.distance(self.pos()) < self.tuning.cover.holds_within.0;
        let mut roused =
            self.threats().filter(|it| it.kind != "camera" && it.state >= Alert::Searching);
        let attacker = self.attacker().and_then(|it| self.guard(it).ok());
        attacker.or(roused.find(|it| is_near(it))).map(|it| it.eyes.pos)
    }

    /// A door's lamp shows that it is locked.
    pub fn is_barred(&self, point: Vec3) -> bool {
        let (way, reach) = (self.to(point), self.tuning.cover.door_within.0);
        let shut = self
            .now
            .mechanisms
            .iter()
            .filter(|it| it.kind == "door" && it.locked && it.position.abs() < 0.5);
        shut.filter_map(|it| it.handles.first()).any(|&handle| {
            handle.distance(self.eyes()) < reach
                && (0.0..way.length()).contains(&along(self.to(handle), way))
        })
    }

    fn mark_trail(&mut self) {
        let (pos, tuning) = (self.pos(), self.tuning.cover);
        let gap = self.trail.last().map_or(f32::MAX, |it| it.distance(pos));
        // It came by some other move, and cannot walk back.
        if gap > tuning.farthest_retreat.0 / 2.0 {
            self.trail.clear();
        }
        if gap > tuning.trail_spacing.0 {
            self.trail.push(pos);
        }
    }

    /// One round, at whatever part is showing. Returns whether it hit.
    pub(crate) async fn snap_shot(&mut self, guard: Id) -> Outcome<bool> {
        self.relax();
        let part = |pilot: &Self| {
            let state = pilot.guard(guard).ok()?;
            let shin = state
                .bones
                .get("foot_l")
                .filter(|_| state.kind == "shield_bearer" && !state.ducking);
            state.exposed.map(|it| {
                shin.map_or(it, |&foot| foot + Vec3::Y * pilot.tuning.fighting.above_head_joint.0)
            })
        };
        let Some(first) = part(self) else {
            return self.step().await.map(|()| false);
        };
        let turning = self.time_to_turn(first);
        self.aim(first)?;
        self.step_for(turning).await?;
        let point = self.point_of_aim(guard, part(self).unwrap_or(first));
        Ok(self.fire(point).await? == Some(guard))
    }

    /// Crouches, and stays so if that hides it from every enemy.
    async fn duck(&mut self, within: f32) -> Outcome<bool> {
        self.relax();
        if self.held.insert(Action::Crouch) {
            self.step_for(self.tuning.cover.ducks_in.0).await?;
        }
        Ok(self.target(within).is_none())
    }

    /// Backs along its trail with its eyes on the enemy, until it is out of their sight. Returns
    /// the way back, the next point last.
    async fn fall_back(&mut self, within: f32) -> Outcome<Vec<Vec3>> {
        let (tuning, from, mut way_back) = (self.tuning.cover, self.pos(), vec![self.pos()]);
        self.held = [Action::Sprint].into();
        while let Some(enemy) = self.target(within).map(|it| it.eyes.pos)
            && self.pos().distance(from) < tuning.farthest_retreat.0
            && let Some(point) = self.trail.last().copied().filter(|&it| !self.is_barred(it))
        {
            let until = self.now.time + f64::from(self.tuning.timeouts.no_progress.0);
            while self.to(point).length() > self.tuning.running.ease_within.0 + self.step_length() {
                self.look_at(enemy);
                self.stick = self.to(point).normalize_or_zero();
                self.step().await?;
                if self.now.time > until {
                    self.relax();
                    return Ok(way_back);
                }
            }
            way_back.extend(self.trail.pop());
        }
        self.relax();
        Ok(way_back)
    }

    /// Until nobody is in sight or near. Returns the way back to where it began, the next point last.
    async fn engage(&mut self, within: f32) -> Outcome<Vec<Vec3>> {
        let (tuning, mut way_back, mut has_retreated) = (self.tuning.cover, Vec::new(), false);
        let attempt = self.attempt("fighting from cover", self.tuning.timeouts.siege.0);
        let mut last_seen = self.now.time;
        loop {
            self.keep_trying(&attempt)?;
            let (is_empty, health) = (!self.gun()?.chambered, self.me().health);
            has_retreated &= health < tuning.returns_above.0;
            let must_retreat = is_empty || health < tuning.falls_back_below.0 && !has_retreated;
            let is_holding = self.now.time - last_seen < tuning.holds_for.0.into();
            let is_low = self.holding(self.main_hand).is_some_and(|gun| {
                gun.rounds < tuning.tops_up_below && self.me().reserve.of(&gun.kind) > gun.rounds
            });
            match (self.target(within).map(|it| it.id), self.lurker()) {
                (Some(_), _) if must_retreat => {
                    if !self.duck(within).await? {
                        way_back.extend(self.fall_back(within).await?);
                        has_retreated |= !is_empty;
                    }
                    if is_empty {
                        self.reload().await?;
                    }
                }
                (Some(guard), _) => {
                    self.snap_shot(guard).await?;
                    last_seen = self.now.time;
                }
                (None, lurker) if is_empty || is_low && lurker.is_none() => self.reload().await?,
                (None, lurker)
                    if health < tuning.returns_above.0 || lurker.is_some() && is_holding =>
                {
                    self.relax();
                    self.hold(Action::Crouch, health < tuning.returns_above.0);
                    lurker.into_iter().for_each(|it| self.look_at(it));
                    self.step().await?;
                }
                (None, _) => return self.rest(self.main_hand).await.map(|()| way_back),
            }
        }
    }

    /// Goes through the points, and fights whoever attacks it or is in sight within that many metres.
    pub async fn advance(&mut self, pace: Pace, within: f32, points: &[Vec3]) -> Outcome {
        let mut points: Vec<_> = points.iter().rev().copied().collect();
        let attempt = self.attempt("advancing", self.tuning.timeouts.siege.0);
        while let Some(&point) = points.last() {
            self.keep_trying(&attempt)?;
            self.mark_trail();
            let (from, spacing) = (self.pos(), self.tuning.cover.trail_spacing.0);
            let pauses = |it: &Self| {
                it.is_met(within) || it.is_barred(point) || it.pos().distance(from) > 2.0 * spacing
            };
            let arrival = if points.len() == 1 { Arrival::Stop } else { Arrival::KeepMoving };
            if self.go_unless(pace, point, arrival, pauses).await? {
                points.pop();
            } else if self.is_barred(point) {
                // Whatever can see it keeps the door locked, however far off.
                let within = within.max(self.tuning.cover.answers_within.0);
                self.look_round(within).await?;
                points.extend(self.engage(within).await?);
            } else if self.is_met(within) {
                points.extend(self.engage(within).await?);
            }
        }
        Ok(())
    }

    /// Turns on the spot, once round or until it has someone to fight.
    async fn look_round(&mut self, within: f32) -> Outcome {
        let (limits, mut turned) = (self.tuning.limits, 0.0);
        self.relax();
        while turned < TAU && !self.is_met(within) {
            let angle = limits.view.radians() / 2.0;
            (self.yaw, self.pitch, turned) = (self.yaw + angle, 0.0, turned + angle);
            self.step_for(angle.to_degrees() / limits.turn.0 + limits.reaction.0).await?;
        }
        Ok(())
    }

    /// Stays for that long and fights, sweeping its eyes over the places.
    pub async fn overwatch(&mut self, seconds: f32, within: f32, places: &[Vec3]) -> Outcome {
        let (post, end) = (self.pos(), self.now.time + f64::from(seconds));
        self.held.clear();
        for &place in places.iter().cycle() {
            if self.now.time > end {
                break;
            }
            self.look_at(place);
            let next = self.now.time + f64::from(self.tuning.limits.memory.0 / 2.0);
            while self.now.time < next && !self.is_met(within) {
                self.step().await?;
            }
            if self.is_met(within) {
                let mut way_back = self.engage(within).await?;
                way_back.reverse();
                self.advance(Pace::Walk, within, &[way_back, vec![post]].concat()).await?;
            }
        }
        Ok(())
    }

    /// Works the nearest console, and breaks off to fight.
    pub async fn work_under_fire(&mut self, within: f32) -> Outcome {
        let post = self.pos();
        while !self.work_unless(|it| it.is_met(within)).await? {
            let mut way_back = self.engage(within).await?;
            way_back.reverse();
            self.advance(Pace::Sprint, within, &[way_back, vec![post]].concat()).await?;
        }
        Ok(())
    }
}
