//! A guard puts things right: it shuts a door, turns the lights back on, or wakes the unconscious.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict, damage::Health, evidence::ResetMechanism, guard::Alert, id::Id,
};

use super::{
    agent::{AgentItem, Agents, in_order},
    components::{
        behaviour::Task,
        blackboard::{Chore, ChoreKind},
        steering::{Attention, MoveSpeed},
    },
    context::AiContext,
};
use crate::animation::Ragdoll;

impl AgentItem<'_, '_> {
    /// False if it has none.
    pub(super) fn begin_chore(&mut self, context: &AiContext) -> bool {
        let Some(&chore) = self.blackboard.chores.last() else {
            return false;
        };
        self.begin(Task::Chore(chore), Some(chore.at));
        self.approach(chore.at, MoveSpeed::Walk, context);
        true
    }
}

pub fn do_chores(
    context: AiContext,
    (mut guards, bodies): (Agents, Query<(&Id, &Health, &Ragdoll)>),
    (mut resets, mut verdicts): (MessageWriter<ResetMechanism>, MessageWriter<Verdict>),
) {
    let tuning = &context.awareness.chores;
    for mut me in in_order(&mut guards) {
        let Task::Chore(chore @ Chore { kind, of, at }) = me.behaviour.task else {
            continue;
        };
        me.steering.attention = Attention::On(at);
        let is_in_reach = |place: Vec3| place.distance(me.state.pos) < tuning.reach.0;
        let sleeper = bodies.iter().find(|(id, health, body)| {
            **id == of
                && health.is_unconscious
                && health.current > 0.0
                && is_in_reach(body.middle())
        });
        let (takes, is_possible) = match kind {
            ChoreKind::Reset => (tuning.reset, is_in_reach(at)),
            ChoreKind::Wake => (tuning.wake, sleeper.is_some()),
        };
        me.state.is_ducking = me.has_arrived() && sleeper.is_some();
        if !me.has_arrived() || is_possible && me.behaviour.waited < takes.0 {
            continue;
        }
        match sleeper {
            Some((_, health, _)) => {
                _ = verdicts.write(Verdict::Health { of, health: health.current })
            }
            None if is_possible => _ = resets.write(ResetMechanism(of)),
            None => {}
        }
        me.blackboard.chores.retain(|it| *it != chore);
        match me.state.alert {
            Alert::Searching => me.begin(Task::Search(Some(0.0)), Some(at)),
            _ => me.begin(Task::Investigate, Some(at)),
        }
    }
}
