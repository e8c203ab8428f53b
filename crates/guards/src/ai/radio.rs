//! A guard tells the others what it knows, after a delay in which it can still be stopped.

use bevy::prelude::*;
use parapet_core::guard::Alert;

use super::{
    agent::{Agents, in_order},
    components::{blackboard::ClueKind, radio::CallDisplay},
    context::{AiContext, DT},
};

pub fn radio(context: AiContext, mut guards: Agents) {
    let tuning = &context.tuning.radio;
    let mut calls = Vec::new();
    for mut me in in_order(&mut guards) {
        me.radio.quiet_for -= DT;
        if me.state.alert == Alert::Calm {
            me.radio.display = CallDisplay::Due;
        }
        if me.blackboard.sighting.is_some() && me.state.suspicion >= 1.0 {
            me.radio.raise_alarm();
        }
        me.radio.calling_for = me.radio.calling_for.map(|seconds| seconds + DT);
        if me.radio.calling_for.take_if(|seconds| *seconds >= tuning.delay.0).is_some() {
            me.radio.quiet_for = tuning.interval.0;
            me.radio.display = CallDisplay::Over;
            calls.extend(
                me.state
                    .focus
                    .map(|place| (*me.id, me.state.pos, place, me.blackboard.bodies.clone())),
            );
        }
    }
    for (caller, from, place, bodies) in calls {
        for mut me in guards
            .iter_mut()
            .filter(|me| *me.id != caller && me.state.pos.distance(from) < tuning.range.0)
        {
            me.blackboard.note(ClueKind::Radio, place);
            me.blackboard.bodies.extend(&bodies);
        }
    }
}
