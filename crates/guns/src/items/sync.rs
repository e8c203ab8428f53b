//! Brings this machine's items into line with the authority's verdicts.

use std::collections::BTreeSet;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    courier::{CourierIndex, Couriers},
    cue::{Cue, CueKind},
    id::Id,
    item::{ItemKind, ItemRecord, Ownership, Reserve},
};

use super::resync::PendingResync;
use crate::{
    data::{Arsenal, HandsTuning},
    state::{
        gun::Gun,
        item::{Items, Spec},
        spawn::spawn_item,
        well::Well,
    },
};

/// Above all the guns and magazines that a level and its guards can have.
const MOST_PLACED: usize = 2048;

fn records_in(verdict: &Verdict) -> &[ItemRecord] {
    match verdict {
        Verdict::Item { record, .. } => std::slice::from_ref(record),
        Verdict::Resync { records, .. } => records,
        _ => &[],
    }
}

pub fn spawn_new_items(
    mut commands: Commands,
    (arsenal, tuning): (Res<Arsenal>, Res<HandsTuning>),
    (pending, index): (Res<PendingResync>, Res<CourierIndex>),
    mut verdicts: MessageReader<Verdict>,
    items: Query<&Id, With<ItemKind>>,
) {
    let mut spawned = BTreeSet::new();
    // Levels and guards add to what players may make, but a host could name any number.
    let room = (2 * tuning.authority.most_items).max(MOST_PLACED).saturating_sub(items.count());
    for record in
        verdicts.read().filter(|verdict| pending.accepts(verdict, &index)).flat_map(records_in)
    {
        let spec = record.kind.gun_name().and_then(|gun| arsenal.get(gun)).cloned().map(Spec);
        if (spec.is_some() || record.kind == ItemKind::Core)
            && spawned.len() < room
            && !items.iter().any(|id| *id == record.id)
            && spawned.insert(record.id)
        {
            spawn_item(&mut commands, record.clone(), spec.as_ref());
        }
    }
}

pub fn apply_verdicts(
    mut verdicts: MessageReader<Verdict>,
    mut items: Items,
    mut guns: Query<(&Id, &Spec, &mut Gun)>,
    (pending, index): (Res<PendingResync>, Res<CourierIndex>),
    mut couriers: Couriers<(&mut Reserve, &Avatar)>,
    (mut commands, mut cues): (Commands, MessageWriter<Cue>),
) {
    let mut struck_out = BTreeSet::<Id>::new();
    for verdict in verdicts.read().filter(|verdict| pending.accepts(verdict, &index)) {
        let is_correction = matches!(verdict, Verdict::Resync { .. });
        for record in records_in(verdict) {
            // A leaver's gun comes back when they do, which may be in the same step.
            struck_out.remove(&record.id);
            apply_record(record, &index, is_correction, &mut items, &mut guns);
        }
        let gone = match verdict {
            Verdict::Rounds { item: id, rounds, .. } => {
                if let Some(mut item) = items.iter_mut().find(|item| item.id == id) {
                    **item.rounds = *rounds;
                }
                continue;
            }
            Verdict::Gone { item, .. } => std::slice::from_ref(item),
            &Verdict::Resync { player, refusal, ref unknown, reserve: ref granted, .. } => {
                if let Some((mut reserve, avatar)) = couriers.get_mut(player) {
                    reserve.clone_from(granted);
                    let cue = refusal.map(|why| Cue::refused(why.into(), avatar.head.pos));
                    cues.write_batch(cue.map(|cue| cue.by(player).felt_by_both()));
                }
                unknown
            }
            &Verdict::Supplied { player, ref gun, rounds } => {
                if let Some((mut reserve, avatar)) = couriers.get_mut(player)
                    && reserve.iter().any(|it| it.0 == gun)
                {
                    reserve.add(gun, rounds);
                    cues.write(Cue::at(CueKind::Refill, avatar.head.pos).by(player).felt_by_both());
                }
                continue;
            }
            _ => continue,
        };
        struck_out.extend(gone);
    }
    for item in items.iter().filter(|item| struck_out.contains(item.id)) {
        for (.., mut gun) in &mut guns {
            gun.well.take_if(|well| well.magazine == item.entity);
        }
        commands.entity(item.entity).despawn();
    }
}

fn apply_record(
    record: &ItemRecord,
    couriers: &CourierIndex,
    is_correction: bool,
    items: &mut Items,
    guns: &mut Query<(&Id, &Spec, &mut Gun)>,
) {
    let Some(mut item) = items.iter_mut().find(|item| *item.id == record.id) else {
        return;
    };
    **item.rounds = record.rounds;
    let is_here = |ownership: Ownership| ownership.owner().is_some_and(|it| couriers.contains(it));
    // A courier's claim to it is still on its way, and will be granted.
    if !is_correction && is_here(*item.ownership) && record.ownership.is_free() {
        return;
    }
    if *item.ownership == record.ownership && is_here(record.ownership) {
        return;
    }
    *item.ownership = record.ownership;
    item.ease.set_free();
    if record.ownership == Ownership::Resting {
        *item.pose = record.pose;
    }
    for (&id, spec, mut gun) in guns {
        if record.ownership == Ownership::Seated(id) {
            gun.well = Some(Well::latched(item.entity, spec));
        } else {
            gun.well.take_if(|well| well.magazine == item.entity);
        }
    }
}
