//! A dart puts a guard to sleep, and another guard brings it round.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    damage::{Health, Sedation},
    guard::{Activity, Alert},
    item::Loot,
    time::Clock,
};

use super::{
    agent::{Agent, Agents, in_order},
    components::{behaviour::Task, state::AiActive, wound::Wound},
    context::AiContext,
};

pub fn sedate(
    (clock, context): (Res<Clock>, AiContext),
    mut darts: MessageReader<Sedation>,
    mut guards: Agents,
    mut verdicts: MessageWriter<Verdict>,
) {
    let darts: Vec<_> = darts.read().collect();
    for mut me in in_order(&mut guards).filter(|me| !me.kind.is_flyer()) {
        for dart in darts.iter().filter(|dart| dart.target == *me.id) {
            let is_fighting =
                me.state.alert == Alert::Fighting && !matches!(me.behaviour.task, Task::Raise(_));
            let seconds =
                dart.seconds * if is_fighting { context.awareness.dart_in_fight.0 } else { 1.0 };
            // A second dart halves what is left.
            me.wound.sleeps_in = Some(me.wound.sleeps_in.map_or(seconds, |left| left / 2.0));
            if !is_fighting {
                (me.wound.stunned_for, me.radio.calling_for) = (seconds, None);
            }
        }
        me.wound.sleeps_in = me.wound.sleeps_in.map(|seconds| seconds - clock.dt);
        if me.wound.sleeps_in.take_if(|seconds| *seconds <= 0.0).is_some() {
            verdicts.write(Verdict::KnockedOut { target: *me.id });
        }
    }
}

/// It gets up where it lay, and searches there.
pub fn wake(
    mut commands: Commands,
    context: AiContext,
    mut sleepers: Query<(Entity, Agent, &Health), Without<AiActive>>,
    mut loot: MessageWriter<Loot>,
) {
    let tuning = &context.awareness.chores;
    for (entity, mut me, _) in sleepers.iter_mut().filter(|it| !it.2.is_down()) {
        let (place, is_emptied) = (me.state.pos, me.wound.is_emptied);
        if me.wound.has_dropped_gun && !std::mem::replace(&mut me.state.is_disarmed, true) {
            loot.write(Loot::Reclaim(*me.id, place, tuning.reach.0));
        }
        let groggy = tuning.groggy_for.0;
        *me.wound = Wound { stunned_for: groggy, kneels_for: groggy, is_emptied, ..default() };
        (me.blackboard.clue, me.blackboard.sighting, me.radio.calling_for) = default();
        me.weapon.interrupt();
        me.begin(Task::Search(Some(0.0)), Some(place));
        (me.state.activity, me.steering.is_astray) = (Activity::Idle, true);
        commands.entity(entity).insert(AiActive);
    }
}

pub fn rearm(mut verdicts: MessageReader<Verdict>, mut guards: Agents) {
    for verdict in verdicts.read() {
        if let Verdict::Rearmed { guard } = *verdict {
            guards
                .iter_mut()
                .filter(|me| *me.id == guard)
                .for_each(|mut me| me.state.is_disarmed = false);
        }
    }
}
