//! Carries on a guard's task, short of a fight: patrolling, staring, investigating or searching.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{authority::Verdict, guard::Alert, math::horizontal, security::Alarm};
use rand::RngExt;

use super::{
    agent::{AgentItem, Agents, in_order},
    components::{
        behaviour::{Behaviour, Task},
        steering::{Attention, MoveSpeed},
    },
    context::{AiContext, DT},
};
use crate::spawn::at_post;

pub fn decide(
    (mut context, alarm): (AiContext, Res<Alarm>),
    mut guards: Agents,
    mut verdicts: MessageWriter<Verdict>,
) {
    for mut me in in_order(&mut guards) {
        me.blackboard.is_wary |= alarm.level >= Alarm::CAUTION;
        if me.is_offline() {
            me.shut_down();
            continue;
        }
        me.behaviour.age += DT;
        me.behaviour.waited = if me.has_arrived() { me.behaviour.waited + DT } else { 0.0 };
        verdicts.write_batch(me.react(&context));
        let focus = me.state.focus.unwrap_or(me.state.pos);
        match me.behaviour.task {
            Task::Patrol => me.patrol(&context),
            Task::Stare => me.stare(focus, &context),
            Task::Investigate => me.investigate(focus, &context),
            Task::Search(spent) => me.search(focus, spent, &mut context),
            Task::Shelter(cover) => me.shelter(focus, cover, &context),
            Task::Fight(_) | Task::Chore(_) | Task::Raise(_) => {}
        }
    }
}

impl AgentItem<'_, '_> {
    pub(super) fn begin(&mut self, task: Task, focus: Option<Vec3>) {
        *self.behaviour = Behaviour { task, stop: self.behaviour.stop, ..default() };
        self.state.alert = task.alert(self.state.alert, self.blackboard.is_wary);
        self.blackboard.is_wary |= self.state.alert >= Alert::Searching;
        self.state.focus = focus;
        self.state.is_ducking = false;
        self.state.has_found_body = false;
        self.halt();
    }

    /// Goes to where the intruder was last known to be.
    pub(super) fn begin_search(&mut self, place: Vec3, context: &AiContext) {
        self.begin(Task::Search(None), Some(place));
        self.state.suspicion = self.state.suspicion.min(context.tuning.hearing.most.0);
        self.approach(place, MoveSpeed::Run, context);
        let corners = || [self.state.pos].into_iter().chain(self.path.iter().copied());
        let walk: f32 = corners().zip(corners().skip(1)).map(|(from, to)| from.distance(to)).sum();
        if walk > context.tactics.calls.farthest_walk.0
            && !self.kind.is_support
            && !self.blackboard.is_called
        {
            self.halt();
            self.behaviour.stands_to = Some(self.state.pos);
        }
    }

    /// It forgets what it was doing, and its lens droops.
    fn shut_down(&mut self) {
        self.give_up();
        (self.blackboard.clue, self.blackboard.sighting, self.radio.calling_for) = default();
        self.state.suspicion = 0.0;
        self.steering.attention = Attention::Scan { about: self.state.gaze.with_y(-1.0), by: 0.0 };
    }

    fn patrol(&mut self, context: &AiContext) {
        let tuning = &context.tuning;
        if self.blackboard.sighting.is_none() {
            let fading = DT / tuning.suspicion.fades_in.0.max(DT);
            self.state.suspicion = (self.state.suspicion - fading).max(0.0);
        }
        self.state.alert = Task::Patrol.alert(self.state.alert, self.blackboard.is_wary);
        if self.begin_chore(context) {
            return;
        }
        if let Some((_, place)) = self.blackboard.leader {
            return self.follow(place, context);
        }
        let has_rested = self.behaviour.waited > tuning.duty.pause.0;
        if has_rested {
            self.behaviour.stop = (self.behaviour.stop + 1) % (self.patrol.route.len() + 1);
            self.behaviour.waited = 0.0;
        }
        let stop = self.behaviour.stop.checked_sub(1).map(|nth| self.patrol.route[nth]);
        if has_rested || self.steering.goal.is_none() {
            self.go_to(stop.unwrap_or(self.patrol.post.pos), MoveSpeed::Walk, context);
        }
        let rest = self.kind.sight.rest_pitch.radians();
        let about = match (self.has_arrived(), stop) {
            (true, None) => at_post(self.patrol.post, self.kind).gaze,
            _ => Vec2::new(self.steering.bearing, rest),
        };
        self.steering.attention = Attention::Scan { about, by: self.kind.sight.scan.radians() };
    }

    fn stare(&mut self, focus: Vec3, context: &AiContext) {
        self.steering.attention = Attention::On(focus);
        if self.behaviour.age < context.tuning.duty.stare.0 || self.blackboard.sighting.is_some() {
            return;
        }
        if self.begin_chore(context) {
            return;
        }
        if self.state.suspicion < context.tuning.suspicion.investigates_at.0 {
            return self.give_up();
        }
        self.begin(Task::Investigate, Some(focus));
        self.approach(focus, MoveSpeed::Walk, context);
    }

    fn investigate(&mut self, focus: Vec3, context: &AiContext) {
        self.attend_to(focus, context);
        if self.behaviour.waited > context.tuning.duty.look_round.0 {
            self.give_up();
        }
    }

    fn search(&mut self, focus: Vec3, spent: Option<f32>, context: &mut AiContext) {
        let spent = spent.map(|spent| spent + DT).or(self.has_arrived().then_some(0.0));
        self.behaviour.task = Task::Search(spent);
        if spent.is_some() && self.blackboard.sighting.is_none() && self.begin_chore(context) {
            return;
        }
        // A drone's goal is in the air, and it must keep looking down.
        let goal = self.steering.goal.filter(|_| spent.is_some() && self.kind.roams());
        self.attend_to(goal.unwrap_or(focus), context);
        let tuning = &context.tuning.duty;
        if spent.is_some_and(|spent| spent > tuning.search_time.0) {
            self.give_up();
        } else if self.behaviour.waited > tuning.search_pause.0 && self.kind.leaves_post {
            let radius = tuning.search_radius.0 * context.rng.random::<f32>().sqrt();
            let way = Quat::from_rotation_y(TAU * context.rng.random::<f32>()) * Vec3::X;
            self.behaviour.waited = 0.0;
            self.approach(
                self.behaviour.stands_to.unwrap_or(focus) + way * radius,
                MoveSpeed::Walk,
                context,
            );
        }
    }

    fn give_up(&mut self) {
        self.blackboard.must_report = false;
        self.begin(Task::Patrol, None);
    }

    /// Watches a place on the way to it, and looks about once there.
    fn attend_to(&mut self, place: Vec3, context: &AiContext) {
        let (to_place, tuning) = (place - self.eyes().pos, &context.tuning.duty);
        self.steering.attention = match self.blackboard.sighting {
            Some(seen) => Attention::On(seen.chest),
            None if !self.kind.leaves_post => Attention::Scan {
                about: Attention::angles(to_place),
                by: self.kind.sight.scan.radians(),
            },
            None if self.kind.is_flyer() => Attention::Scan {
                about: Attention::angles(to_place),
                by: tuning.look_round_by.radians() * f32::from(self.has_arrived()),
            },
            None if self.has_arrived() => Attention::Scan {
                about: Vec2::new(self.steering.bearing, self.kind.sight.rest_pitch.radians()),
                by: tuning.look_round_by.radians(),
            },
            None if horizontal(to_place).dot(self.steering.direction()) > 0.0 => {
                Attention::On(place)
            }
            None => Attention::Scan { about: Vec2::new(self.steering.bearing, 0.0), by: 0.0 },
        };
    }
}
