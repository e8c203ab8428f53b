//! Creeping past guards: it waits in the dark, cloaks when it is glimpsed, and darts whoever comes near.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{guard::Alert, id::Id, input::Action};
use parapet_snapshot::GuardState;

use super::running::{Arrival, Pace};
use crate::{pilot::Pilot, stuck::Outcome};

#[derive(Default)]
struct Stalk {
    /// When it last hit each.
    darted: BTreeMap<Id, f64>,
    /// When a mark last grew over a guard, and each one's size then.
    glimpsed_at: f64,
    marks: BTreeMap<Id, f32>,
    /// How many glimpses it had been told of.
    glimpses: usize,
    waited: f32,
}

impl Pilot {
    /// It needs the dart gun in its main hand.
    pub async fn stalk(&mut self, points: &[Vec3]) -> Outcome {
        let (attempt, mut stalk) =
            (self.attempt("stalking", self.tuning.timeouts.siege.0), self.new_stalk());
        let every = f64::from(self.tuning.look_every.0);
        for (nth, &point) in points.iter().enumerate() {
            let arrival = if nth + 1 == points.len() { Arrival::Stop } else { Arrival::KeepMoving };
            stalk.waited = 0.0;
            loop {
                self.keep_trying(&attempt)?;
                if self.keep_watch(&mut stalk, true).await? || self.is_barred(point) {
                    self.step().await?;
                    continue;
                }
                let until = self.now.time + every;
                let pace = self.stalking_pace();
                let is_due = |it: &Self| {
                    let has_news = it.threats().next().is_some() || it.stalking_pace() != pace;
                    it.now.time > until && has_news || it.is_barred(point)
                };
                if self.go_unless(pace, point, arrival, is_due).await? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Crouches with its eyes on a place and darts whoever comes near, until it is time to go or
    /// the seconds run out.
    pub async fn lie_in_wait(
        &mut self,
        seconds: f32,
        place: Vec3,
        is_time: impl Fn(&Self) -> bool,
    ) -> Outcome {
        let (end, mut stalk) = (self.now.time + f64::from(seconds), self.new_stalk());
        self.held = [Action::Crouch].into();
        while self.now.time < end && !is_time(self) {
            self.look_at(place);
            self.keep_watch(&mut stalk, false).await?;
            self.step().await?;
        }
        Ok(())
    }

    /// Works the nearest console, and breaks off for whoever comes near.
    pub async fn work_quietly(&mut self) -> Outcome {
        let (attempt, mut stalk) =
            (self.attempt("working quietly", self.tuning.timeouts.siege.0), self.new_stalk());
        while !self.work_unless(|it| it.prey(&stalk).is_some()).await? {
            self.keep_trying(&attempt)?;
            self.keep_watch(&mut stalk, false).await?;
        }
        Ok(())
    }

    /// It ducks beams, makes the most of the cloak's time, and runs once it is found.
    fn stalking_pace(&self) -> Pace {
        let tuning = &self.tuning.stalking;
        let mut beams = self.now.devices.iter().filter(|it| it.on);
        let is_near = |from: Vec3, to: Vec3| {
            Segment3d::new(from, to).closest_point(self.eyes()).distance(self.eyes())
                < tuning.ducks_within.0
        };
        let is_heard = |it: &GuardState| it.pos.distance(self.pos()) < tuning.sneaks_within.0;
        if beams.any(|it| it.to.is_some_and(|to| is_near(it.pos, to))) {
            Pace::Sneak
        } else if self.threats().any(|it| it.state == Alert::Fighting) {
            Pace::Sprint
        } else if self.history.is_cloak_on && !self.walkers().any(is_heard) {
            Pace::Walk
        } else {
            Pace::Sneak
        }
    }

    fn new_stalk(&self) -> Stalk {
        Stalk { glimpses: self.history.glimpses, glimpsed_at: f64::MIN, ..default() }
    }

    fn walkers(&self) -> impl Iterator<Item = &GuardState> {
        self.threats().filter(|it| !it.bones.is_empty())
    }

    fn prey(&self, stalk: &Stalk) -> Option<Id> {
        let tuning = &self.tuning.stalking;
        let is_awake = |it: &&GuardState| {
            stalk
                .darted
                .get(&it.id)
                .is_none_or(|at| self.now.time - at > tuning.dart_takes.0.into())
        };
        let is_near = |it: &&GuardState| {
            let range = if it.state.is_on_patrol() {
                tuning.darts_within
            } else {
                tuning.darts_roused_within
            };
            match it.state {
                Alert::Fighting => it.pos.distance(self.pos()) < tuning.heeds_within.0,
                _ => it.pos.distance(self.pos()) < range.0,
            }
        };
        self.walkers()
            .filter(|it| it.exposed.is_some())
            .filter(is_awake)
            .find(is_near)
            .map(|it| it.id)
    }

    /// Deals with whatever it has noticed. Returns whether it should stay where it is.
    async fn keep_watch(&mut self, stalk: &mut Stalk, may_wait: bool) -> Outcome<bool> {
        let tuning = self.tuning.stalking;
        for guard in self.threats().filter(|it| it.exposed.is_some()) {
            let has_grown = stalk
                .marks
                .insert(guard.id, guard.suspicion)
                .is_some_and(|it| it < guard.suspicion);
            if has_grown && guard.suspicion > tuning.cloaks_at.0 {
                stalk.glimpsed_at = self.now.time;
            }
        }
        let is_lit = self.me().light > tuning.hidden_below.0;
        let is_watching = |it: &GuardState| {
            let to_me = self.eyes() - it.eyes.pos;
            it.exposed.is_some()
                && to_me.length() < tuning.heeds_within.0
                && it.eyes.forward().angle_between(to_me) < tuning.watched_within.radians()
        };
        if is_lit && self.threats().any(is_watching) || self.history.glimpses > stalk.glimpses {
            stalk.glimpsed_at = self.now.time;
        }
        stalk.glimpses = self.history.glimpses;
        let rounds =
            |it: &Self| it.holding(it.main_hand).map_or(0, |gun| it.me().reserve.of(&gun.kind));
        let can_fire = self.gun()?.chambered || rounds(self) > 0;
        if let Some(guard) = self.prey(stalk).filter(|_| can_fire) {
            self.halt().await?;
            let stance = self.held.clone();
            let seen = self.guard(guard).ok();
            if seen.is_some_and(|it| it.exposed != it.bones.get("chest").copied()) {
                // Only its head shows over the cover.
                self.held.clear();
                self.step_for(tuning.rises_in.0).await?;
            }
            if self.snap_shot(guard).await? {
                stalk.darted.insert(guard, self.now.time);
            }
            self.held = stance;
            self.step_for(tuning.between_darts.0).await?;
            self.hand_targets = default();
            return Ok(true);
        }
        if !self.gun()?.chambered && can_fire {
            self.reload().await?;
        }
        let is_glimpsed = self.now.time - stalk.glimpsed_at < tuning.cloak_lingers.0.into();
        if is_glimpsed || !self.keeps_cloak {
            let has_power = self.history.is_cloak_on || self.me().power > tuning.least_power.0;
            self.set_cloak(is_glimpsed && has_power).await?;
        }
        let is_coming = |it: &&GuardState| {
            let to_me = self.eyes() - it.eyes.pos;
            to_me.length() < tuning.heeds_within.0
                && to_me.y.abs() < it.eyes.pos.y - it.pos.y
                && it.eyes.forward().dot(to_me) > 0.0
        };
        let is_hidden =
            self.me().light < tuning.hidden_below.0 && !is_glimpsed && !self.keeps_cloak;
        let coming = self.walkers().find(is_coming).map(|it| it.eyes.pos);
        let Some(guard) =
            coming.filter(|_| may_wait && is_hidden && stalk.waited < tuning.longest_wait.0)
        else {
            return Ok(false);
        };
        stalk.waited += self.tuning.look_every.0;
        self.held = [Action::Crouch].into();
        self.relax();
        self.look_at(guard);
        Ok(true)
    }
}
