//! A guard tells the others what it knows, after a delay in which it can still be stopped.

use std::collections::BTreeSet;

use bevy::prelude::*;
use parapet_core::{
    guard::Alert,
    id::Id,
    security::{AlarmSystem, Callout, Report, ReportKind},
};

use super::{
    agent::{AgentItem, Agents, in_order},
    components::{blackboard::ClueKind, radio::CallDisplay},
    context::{AiContext, DT},
};

struct Call {
    by: Id,
    from: Vec3,
    place: Vec3,
    bodies: BTreeSet<Id>,
    /// There is an enemy there, and not only signs of one.
    is_urgent: bool,
    /// The caller cannot get at that enemy, or has not even seen them.
    is_out_of_reach: bool,
    clue: ClueKind,
}

pub fn radio(context: AiContext, mut guards: Agents, mut reports: MessageWriter<Report>) {
    let tuning = &context.tuning.radio;
    let mut calls = Vec::new();
    for mut me in in_order(&mut guards) {
        me.radio.quiet_for -= DT;
        if me.state.alert.is_on_patrol() {
            me.radio.display = CallDisplay::Due;
        }
        if me.blackboard.sighting.is_some() && me.state.suspicion >= 1.0 {
            me.radio.raise_alarm();
        }
        me.radio.calling_for = me.radio.calling_for.map(|seconds| seconds + DT);
        if me.radio.calling_for.take_if(|seconds| *seconds >= tuning.delay.0).is_some() {
            me.radio.quiet_for = tuning.interval.0;
            me.radio.display = CallDisplay::Over;
            let kind = match me.state.alert {
                Alert::Fighting if me.kind.is_mounted() => ReportKind::Intruder,
                Alert::Fighting => ReportKind::Contact,
                _ => ReportKind::Evidence,
            };
            reports.write_batch(me.state.focus.map(|place| Report { kind, place }));
            calls.extend(me.call(&context));
        }
    }
    calls.iter().for_each(|call| answer(call, &mut guards, &context));
}

impl AgentItem<'_, '_> {
    fn call(&self, context: &AiContext) -> Option<Call> {
        let (from, place) = (self.state.pos, self.state.focus?);
        let is_urgent = self.state.alert == Alert::Fighting || self.blackboard.must_report;
        let is_out_of_reach = is_urgent
            && (self.state.alert != Alert::Fighting
                || from.distance(place) > self.kind.sight_range()
                || self.walk_to(place, context).is_none());
        let bodies = self.blackboard.bodies.clone();
        let is_sniped = is_urgent && self.state.alert != Alert::Fighting;
        let clue = if is_sniped { ClueKind::Warning } else { ClueKind::Radio };
        Some(Call { by: *self.id, from, place, bodies, is_urgent, is_out_of_reach, clue })
    }
}

fn answer(call: &Call, guards: &mut Agents, context: &AiContext) {
    let tuning = &context.tactics.calls;
    let mut wanted = if call.is_urgent { tuning.answered_by } else { tuning.evidence_answered_by };
    let mut others: Vec<_> =
        in_order(guards).filter(|it| *it.id != call.by && !it.kind.is_mounted()).collect();
    let to_go = |it: &AgentItem| it.state.pos.distance(call.place);
    others.sort_by(|a, b| to_go(a).total_cmp(&to_go(b)));
    for mut me in others {
        let distance = me.state.pos.distance(call.from);
        let is_sent_for =
            call.is_out_of_reach && me.kind.is_support && distance < tuning.support_within.0;
        if !is_sent_for && distance >= context.tuning.radio.range.0 {
            continue;
        }
        me.blackboard.is_wary = true;
        me.blackboard.bodies.extend(&call.bodies);
        let is_free = is_sent_for || !me.kind.leaves_post || me.state.alert >= Alert::Searching;
        if is_free || wanted > 0 {
            me.blackboard.note(call.clue, call.place);
        }
        wanted = wanted.saturating_sub(me.kind.leaves_post.into());
    }
}

pub fn answer_callouts(
    system: Res<AlarmSystem>,
    mut callouts: MessageReader<Callout>,
    mut guards: Agents,
) {
    for &Callout(place) in callouts.read() {
        for mut me in guards.iter_mut().filter(|me| system.has_reinforcement(*me.id)) {
            me.blackboard.is_called = true;
            me.blackboard.note(ClueKind::Radio, place);
        }
    }
}
