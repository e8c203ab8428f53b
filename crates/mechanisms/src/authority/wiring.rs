//! Works out which mechanisms are on and which are locked, and runs the motors that follow them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    id::Id,
    item::ThingRecords,
    math::{Pose, Side},
    mechanism::{Mechanism, MechanismPlacement, Signal},
    mission::Progress,
    security::Alarm,
};

use super::Ruling;
use crate::{
    follow::Control,
    kind::{MechanismKinds, WorkedBy},
    rig::Rig,
    tuning::MechanismTuning,
};

/// The least change in what a motor follows that is worth telling everyone of.
const LEAST_CHANGE: f32 = 0.05;

/// By name: whether each is on, and how far.
struct Signals<'a> {
    outputs: BTreeMap<&'a str, (bool, f32)>,
    objectives_done: usize,
    alarm: Alarm,
}

impl Signals<'_> {
    fn read(&self, signal: &Signal) -> (bool, f32) {
        let output = |name: &str| self.outputs.get(name).copied().unwrap_or_default();
        let holds = signal.holds(|name| output(name).0, self.objectives_done, self.alarm);
        match signal {
            Signal::On(name) => (holds, output(name).1),
            Signal::Off(name) => (holds, 1.0 - output(name).1),
            _ => (holds, holds.into()),
        }
    }

    /// Any one of them reverses it, as with two switches on a stair.
    fn goal(&self, signals: &[Signal]) -> f32 {
        signals.iter().fold(0.0, |goal, signal| (goal - self.read(signal).1).abs())
    }
}

pub fn run_wiring(
    (tuning, kinds, things): (Res<MechanismTuning>, Res<MechanismKinds>, Res<ThingRecords>),
    (progress, players, alarm): (Query<&Progress>, Query<&Avatar>, Res<Alarm>),
    mechanisms: Query<(Entity, &Id, &MechanismPlacement, &Pose, &Mechanism)>,
    mut rulings: Query<(&mut Ruling, &Control)>,
    mut verdicts: MessageWriter<Verdict>,
) {
    let rigged = mechanisms.iter().sort::<&Id>();
    let rigged: Vec<_> = rigged
        .filter_map(|(entity, &id, it, &pose, state)| {
            Some((entity, id, it, kinds.rig(it, pose)?, state))
        })
        .collect();
    let outputs = rigged.iter().filter_map(|(_, _, placement, rig, state)| {
        let amount = if rig.kind.worked_by == WorkedBy::Touch || rig.kind.worked_by == WorkedBy::Key
        {
            f32::from(state.is_on)
        } else {
            state.position.abs()
        };
        Some((placement.name.as_deref()?, (state.is_on, amount)))
    });
    let signals = Signals {
        outputs: outputs.collect(),
        objectives_done: progress.single().map_or(0, |it| it.objective),
        alarm: *alarm,
    };
    for &(entity, mechanism, placement, rig, state) in &rigged {
        let Ok((mut ruling, control)) = rulings.get_mut(entity) else {
            continue;
        };
        let is_locked = !placement.needs.iter().all(|signal| signals.read(signal).0);
        let is_on = match rig.kind.worked_by {
            WorkedBy::Touch => state.is_on != std::mem::take(&mut ruling.is_pressed),
            WorkedBy::Key => {
                state.is_on
                    || !is_locked
                        && players.iter().any(|it| shows_key(it, placement, rig, &things, &tuning))
            }
            _ => state.position.abs() > if state.is_on { tuning.on.1.0 } else { tuning.on.0.0 },
        };
        if (is_locked, is_on) != (state.is_locked, state.is_on) {
            verdicts.write(Verdict::Wired { mechanism, is_locked, is_on });
        }
        let is_locked_down = alarm.is_sounding()
            && rig.kind.is_doorway
            && placement.follows.is_empty()
            && placement.needs.iter().any(|it| matches!(it, Signal::NoAlarm));
        // One that a guard has opened shuts behind it anyway.
        let is_left_open = control.goal != 0.0 && ruling.guard_near_at.is_none();
        if is_locked_down && is_left_open && ruling.worker.is_none() {
            verdicts.write(Verdict::Driven { mechanism, position: state.position, goal: 0.0 });
        }
        let goal = signals.goal(&placement.follows);
        let change = (goal - ruling.followed).abs();
        let is_held_fast = tuning.is_held_fast(&Mechanism { is_locked, ..*state });
        if !is_held_fast && (change > LEAST_CHANGE || change > 0.0 && goal.fract() == 0.0) {
            (ruling.followed, ruling.worker) = (goal, None);
            verdicts.write(Verdict::Driven { mechanism, position: state.position, goal });
        }
    }
}

fn shows_key(
    player: &Avatar,
    placement: &MechanismPlacement,
    rig: Rig,
    things: &ThingRecords,
    tuning: &MechanismTuning,
) -> bool {
    let (Some(key), Some(reader)) = (&placement.key, rig.handles(0.0).next()) else {
        return false;
    };
    Side::BOTH.map(|side| player.hands[side]).iter().any(|hand| {
        let is_key =
            |(held, _)| things.named(key).any(|it| it.id == held && it.ownership.owner().is_some());
        hand.pose.pos.distance(reader.pos) < tuning.key_reach.0 && hand.holding.is_some_and(is_key)
    })
}
