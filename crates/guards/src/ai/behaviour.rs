//! Chooses a guard's task: patrolling, staring, investigating, searching or fighting.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{guard::Alert, math::horizontal};
use rand::RngExt;

use super::{
    agent::{AgentItem, Agents, in_order},
    components::{
        behaviour::{Behaviour, CombatState, Task},
        blackboard::{Clue, ClueKind},
        steering::{Attention, MoveSpeed},
    },
    context::{AiContext, DT},
};
use crate::spawn::at_post;

pub fn decide(mut context: AiContext, mut guards: Agents) {
    for mut me in in_order(&mut guards) {
        me.behaviour.age += DT;
        me.behaviour.waited = if me.has_arrived() { me.behaviour.waited + DT } else { 0.0 };
        if let Some(clue) = me.blackboard.clue.take() {
            me.react_to(clue, &context);
        }
        if let Some(seen) = me.blackboard.sighting
            && me.state.suspicion >= 1.0
            && me.state.alert != Alert::Fighting
        {
            me.begin(Task::Fight(CombatState::default()), Some(seen.chest));
            me.radio.raise_alarm();
        }
        let focus = me.state.focus.unwrap_or(me.state.pos);
        match me.behaviour.task {
            Task::Patrol => me.patrol(&context),
            Task::Stare => me.stare(focus, &context),
            Task::Investigate => me.investigate(focus, &context),
            Task::Search(spent) => me.search(focus, spent, &mut context),
            Task::Fight(_) => {}
        }
    }
}

impl AgentItem<'_, '_> {
    pub(super) fn begin(&mut self, task: Task, focus: Option<Vec3>) {
        *self.behaviour = Behaviour { task, stop: self.behaviour.stop, ..default() };
        (self.state.alert, self.state.focus) = (task.alert(), focus);
        self.state.is_ducking = false;
        self.state.has_found_body = false;
        self.halt();
    }

    /// Goes to where the intruder was last known to be.
    pub(super) fn begin_search(&mut self, place: Vec3, context: &AiContext) {
        self.begin(Task::Search(None), Some(place));
        self.state.suspicion = self.state.suspicion.min(context.tuning.hearing.most.0);
        self.approach(place, MoveSpeed::Run, context);
    }

    fn react_to(&mut self, Clue { kind, pos }: Clue, context: &AiContext) {
        let is_same_place = |focus: Vec3| focus.distance(pos) < context.tuning.duty.stops_short.0;
        let is_news = !self.state.focus.is_some_and(is_same_place);
        match self.behaviour.task {
            Task::Fight(_) if self.blackboard.sighting.is_none() && kind.places_intruder() => {
                self.state.focus = Some(pos);
            }
            Task::Fight(_) => {}
            // Another guard's gun says less than whatever began the search.
            Task::Search(None) if kind == ClueKind::Commotion => {}
            Task::Search(_) if !is_news && kind != ClueKind::Body => {}
            _ if kind.is_alarming() || self.state.alert == Alert::Searching => {
                if matches!(kind, ClueKind::Body | ClueKind::Wound | ClueKind::Shot) {
                    self.radio.raise_alarm();
                }
                let suspicion = self.state.suspicion;
                self.begin_search(pos, context);
                self.state.suspicion = suspicion.max(context.tuning.suspicion.investigates_at.0);
                self.state.has_found_body = kind == ClueKind::Body;
            }
            Task::Stare => self.state.focus = Some(pos),
            Task::Investigate if !is_news => {}
            Task::Investigate => {
                self.begin(Task::Investigate, Some(pos));
                self.approach(pos, MoveSpeed::Walk, context);
            }
            Task::Patrol | Task::Search(_) => self.begin(Task::Stare, Some(pos)),
        }
    }

    fn patrol(&mut self, context: &AiContext) {
        let tuning = &context.tuning;
        if self.blackboard.sighting.is_none() {
            let fading = DT / tuning.suspicion.fades_in.0.max(DT);
            self.state.suspicion = (self.state.suspicion - fading).max(0.0);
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
        // A drone's goal is in the air, and it must keep looking down.
        let walks = self.kind.leaves_post && !self.kind.is_flyer();
        let goal = self.steering.goal.filter(|_| spent.is_some() && walks);
        self.attend_to(goal.unwrap_or(focus), context);
        let tuning = &context.tuning.duty;
        if spent.is_some_and(|spent| spent > tuning.search_time.0) {
            self.give_up();
        } else if self.behaviour.waited > tuning.search_pause.0 && self.kind.leaves_post {
            let radius = tuning.search_radius.0 * context.rng.random::<f32>().sqrt();
            let way = Quat::from_rotation_y(TAU * context.rng.random::<f32>()) * Vec3::X;
            self.behaviour.waited = 0.0;
            self.approach(focus + way * radius, MoveSpeed::Walk, context);
        }
    }

    fn give_up(&mut self) {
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
