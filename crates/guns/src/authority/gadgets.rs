//! Judges a claim that a gadget has gone off, and gives it its effect.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed, Verdict},
    guard::{Noise, NoiseKind},
    id::Id,
    item::Ownership,
    time::Clock,
};

use super::ledger::Ledger;
use crate::data::{Effect, HandsTuning, Things};

/// For each gadget, how many times it has gone off since it was last charged, and when it last did.
#[derive(Resource, Default)]
pub struct Discharges(BTreeMap<Id, (u8, f64)>);

pub fn forget(mut discharges: ResMut<Discharges>) {
    discharges.0.clear();
}

pub fn set_off(
    (clock, tuning): (Res<Clock>, Res<HandsTuning>),
    (things, ledger, mut discharges): (Res<Things>, Res<Ledger>, ResMut<Discharges>),
    mut claims: MessageReader<Claimed>,
    (mut noises, mut verdicts): (MessageWriter<Noise>, MessageWriter<Verdict>),
) {
    let limits = &tuning.authority;
    for Claimed { claim, .. } in claims.read() {
        let Claim::SetOff { item, pos } = *claim else {
            continue;
        };
        let record = ledger.items.get(&item).filter(|it| match it.ownership {
            Ownership::Resting => it.pose.pos.distance(pos) < limits.reach_slack.0,
            _ => pos.is_finite(),
        });
        let Some(gadget) = record.and_then(|it| things.get(it.kind.thing_name()?)?.gadget.as_ref())
        else {
            continue;
        };
        let (times, last) = discharges.0.entry(item).or_default();
        if clock.time - *last > f64::from(gadget.recharge.0.max(2.0 * gadget.every.0)) {
            *times = 0;
        }
        if *times >= gadget.times.get() {
            continue;
        }
        (*times, *last) = (*times + 1, clock.time);
        match gadget.effect {
            Effect::Noise { range } => {
                _ = noises.write(Noise { kind: NoiseKind::Thing, pos, range: range.0 })
            }
            Effect::Pulse { radius, lasts } => {
                _ = verdicts.write(Verdict::Emp { pos, radius: radius.0, seconds: lasts.0 })
            }
        }
    }
}
