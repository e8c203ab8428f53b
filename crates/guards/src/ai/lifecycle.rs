//! Starts each guard's AI, and interpolates what is drawn between its ticks.

use std::collections::BTreeSet;

use bevy::prelude::*;
use parapet_core::{
    authority::{Verdict, has_retry},
    damage::Health,
    evidence::{Reason, ResetMechanism, Traces},
    guard::{Guard, GuardPlacement},
    id::Id,
    time::Clock,
};

use super::components::{
    behaviour::Behaviour,
    blackboard::Blackboard,
    radio::Radio,
    state::{AiActive, Held, PatrolRoute, SimState},
    steering::{NavPath, Steering},
    weapon::WeaponState,
    wound::Wound,
};
use super::{context::Ticks, evidence::key, flight::Flight, memory::SharedMemory};
use crate::{data::GuardKind, spawn::at_post};

/// Gives fresh AI state to each new guard, and to all of them on a retry.
pub fn reset_ai(
    mut commands: Commands,
    (mut verdicts, mut resets): (MessageReader<Verdict>, MessageWriter<ResetMechanism>),
    (traces, memory): (Res<Traces>, Res<SharedMemory>),
    guards: Query<(
        (Entity, &Id),
        &GuardPlacement,
        &GuardKind,
        Option<&PatrolRoute>,
        &Guard,
        &Health,
    )>,
) {
    let is_retry = has_retry(verdicts.read());
    // Nothing that was done before a retry counts against the player, and the lights come back on.
    let forgiven = || traces.iter().filter(|_| is_retry);
    let switched_off = forgiven().filter(|it| it.1.reason == Reason::DarkLamp);
    let levers: BTreeSet<_> = switched_off.filter_map(|it| Some(it.1.remedy?.0)).collect();
    resets.write_batch(levers.into_iter().map(ResetMechanism));
    for ((guard, &id), placement, kind, patrol, drawn, health) in
        guards.iter().filter(|it| is_retry || it.3.is_none())
    {
        let post = patrol.map_or(placement.post, |patrol| patrol.post);
        let (now, blackboard, radio) = match is_retry {
            true => (
                at_post(post, kind),
                Blackboard { traces: forgiven().map(key).collect(), ..default() },
                Radio::default(),
            ),
            false => memory.resume(id, drawn),
        };
        let patrol = PatrolRoute { post, route: placement.route.clone() };
        let stop = patrol.stop_ahead(&now);
        commands.entity(guard).remove::<Held>().insert((
            AiActive,
            SimState { now, before: now },
            patrol,
            blackboard,
            Behaviour { stop, ..default() },
            Steering::default(),
            NavPath::default(),
            Flight::default(),
            WeaponState::default(),
            radio,
            Wound::new(health),
        ));
    }
}

pub fn begin_tick(mut ticks: ResMut<Ticks>, mut guards: Query<&mut SimState>) {
    ticks.0 += 1;
    for mut state in &mut guards {
        state.before = state.now;
    }
}

pub fn interpolate(clock: Res<Clock>, mut guards: Query<(&SimState, &mut Guard)>) {
    for (state, mut drawn) in &mut guards {
        *drawn = state.before.lerp(state.now, clock.tick_fraction());
    }
}
