//! Changes a guard's task when it learns something, and takes it out of the way of distant fire.

use bevy::prelude::*;
use parapet_core::{authority::Verdict, guard::Alert};

use super::{
    agent::AgentItem,
    components::{
        behaviour::{CombatPhase, CombatState, Cover, Task},
        blackboard::{Clue, ClueKind},
        steering::{Attention, MoveSpeed},
    },
    context::AiContext,
    cover,
};

impl AgentItem<'_, '_> {
    /// Returns word of why it is now more alert, if it is.
    pub(super) fn react(&mut self, context: &AiContext) -> Option<Verdict> {
        let (before, clue) = (self.state.alert, self.blackboard.clue.take());
        clue.into_iter().for_each(|clue| self.react_to(clue, context));
        let sure = self.blackboard.sighting.filter(|_| self.state.suspicion >= 1.0);
        if let Some(seen) = sure.filter(|_| self.state.alert != Alert::Fighting) {
            self.engage(seen.chest, context);
        }
        let glimpse = self
            .blackboard
            .sighting
            .filter(|_| clue.is_some_and(|it| it.kind == ClueKind::Glimpse));
        let (alert, seen) = (self.state.alert, sure.or(glimpse));
        let reason = seen.map(|it| it.reason).or(clue.and_then(|it| it.reason))?;
        let (by, pos, player) = (*self.id, self.eyes().pos, seen.map(|it| it.player));
        (alert > before).then_some(Verdict::Noticed { by, pos, alert, reason, player })
    }

    fn engage(&mut self, enemy: Vec3, context: &AiContext) {
        self.blackboard.must_report = true;
        self.radio.raise_alarm();
        match self.behaviour.task {
            Task::Raise(_) => self.state.alert = Alert::Fighting,
            // It is being shot at, so it gets to cover before it answers.
            Task::Shelter(cover)
                if self.steering.goal == Some(cover.hide) && !self.has_arrived() =>
            {
                let combat =
                    CombatState { phase: CombatPhase::Move, cover: Some(cover), ..default() };
                self.begin(Task::Fight(combat), Some(enemy));
                self.go_to(cover.hide, MoveSpeed::Run, context);
            }
            _ => self.begin(Task::Fight(default()), Some(enemy)),
        }
    }

    fn react_to(&mut self, Clue { kind, pos, .. }: Clue, context: &AiContext) {
        let is_same_place = |focus: Vec3| focus.distance(pos) < context.tuning.duty.stops_short.0;
        let is_news = !self.state.focus.is_some_and(is_same_place);
        let (task, is_searching) = (self.behaviour.task, self.state.alert == Alert::Searching);
        self.blackboard.must_report |= kind.is_attack();
        if kind.is_attack() && matches!(task, Task::Shelter(_)) {
            self.behaviour.age = 0.0;
        }
        match task {
            Task::Fight(_) | Task::Shelter(_) | Task::Raise(_) => {
                if self.blackboard.sighting.is_none() && kind.places_intruder() {
                    self.state.focus = Some(pos);
                }
            }
            _ if kind >= ClueKind::Warning && self.take_shelter(pos, kind, context) => {}
            // These say less than whatever began the search.
            _ if is_searching && matches!(kind, ClueKind::Oddity | ClueKind::Damage) => {}
            Task::Search(None) if kind == ClueKind::Commotion => {}
            Task::Search(_) if !is_news && kind != ClueKind::Body => {}
            _ if kind.is_alarming() || is_searching => {
                if kind.is_attack() || matches!(kind, ClueKind::Body | ClueKind::Damage) {
                    self.radio.raise_alarm();
                }
                let suspicion = self.state.suspicion;
                self.begin_search(pos, context);
                self.state.suspicion = suspicion.max(context.tuning.suspicion.investigates_at.0);
                self.state.has_found_body = matches!(kind, ClueKind::Body | ClueKind::Death);
            }
            Task::Chore(_) | Task::Investigate if kind == ClueKind::Oddity => {}
            Task::Stare => self.state.focus = Some(pos),
            Task::Investigate if !is_news => {}
            Task::Investigate => {
                self.begin(Task::Investigate, Some(pos));
                self.approach(pos, MoveSpeed::Walk, context);
            }
            Task::Patrol | Task::Search(_) | Task::Chore(_) => self.begin(Task::Stare, Some(pos)),
        }
        if kind == ClueKind::Oddity {
            self.state.suspicion =
                self.state.suspicion.max(context.tuning.suspicion.investigates_at.0);
        }
    }

    /// False if it is out of the line of fire already, or has nowhere to go.
    fn take_shelter(&mut self, threat: Vec3, kind: ClueKind, context: &AiContext) -> bool {
        let is_far = self.state.pos.distance(threat) > context.tuning.fight.nearest_threat.0;
        let is_exposed = is_far && context.is_clear(self.eyes().pos, threat);
        let cover = is_exposed.then(|| cover::find(self, threat, &[], f32::MAX, context));
        let Some(cover) = cover.flatten() else {
            return false;
        };
        if kind.is_attack() {
            self.radio.raise_alarm();
        }
        self.begin(Task::Shelter(cover), Some(threat));
        self.state.suspicion = self.state.suspicion.max(context.tuning.suspicion.investigates_at.0);
        self.state.has_found_body = kind == ClueKind::Death;
        self.go_to(cover.hide, MoveSpeed::Run, context);
        true
    }

    /// It keeps down, fires at where the shot came from, and only then goes after the shooter.
    pub(super) fn shelter(&mut self, threat: Vec3, cover: Cover, context: &AiContext) {
        let (tuning, waited) = (&context.tactics.shelter, self.behaviour.waited);
        self.steering.attention = Attention::On(threat);
        let is_at_hide = self.steering.goal == Some(cover.hide);
        self.state.is_ducking = is_at_hide && self.has_arrived() && waited < tuning.hides_for.0;
        if is_at_hide && waited >= tuning.hides_for.0 && cover.peek != cover.hide {
            self.go_to(cover.peek, MoveSpeed::Run, context);
        } else if waited > tuning.peeks_for.0 + tuning.hides_for.0 * f32::from(is_at_hide) {
            let is_too_far =
                self.state.pos.distance(threat) > context.tactics.calls.farthest_walk.0;
            if is_too_far && self.behaviour.age < tuning.pinned_for.0 {
                self.behaviour.waited = 0.0;
                self.go_to(cover.hide, MoveSpeed::Run, context);
            } else {
                self.begin_search(threat, context);
            }
        }
    }
}
