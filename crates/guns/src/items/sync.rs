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
    level::{Broken, Dormant, PlacedThings},
};

use super::resync::PendingResync;
use crate::{
    data::HandsTuning,
    state::{
        gun::Gun,
        item::{Items, Spec},
        spawn::ItemSpawner,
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

/// A thing that was broken here is back, if the authority says that someone had it first.
pub fn restore_unbroken(
    mut commands: Commands,
    (pending, index): (Res<PendingResync>, Res<CourierIndex>),
    mut verdicts: MessageReader<Verdict>,
    broken: Query<(Entity, &Id), With<Broken>>,
) {
    let corrections = verdicts
        .read()
        .filter(|it| matches!(it, Verdict::Resync { .. }) && pending.accepts(it, &index));
    for record in corrections.flat_map(records_in) {
        broken
            .iter()
            .filter(|it| *it.1 == record.id)
            .for_each(|it| commands.entity(it.0).try_despawn());
    }
}

pub fn spawn_new_items(
    mut spawner: ItemSpawner,
    tuning: Res<HandsTuning>,
    (pending, index): (Res<PendingResync>, Res<CourierIndex>),
    mut verdicts: MessageReader<Verdict>,
    items: Query<&Id, Or<(With<ItemKind>, With<Broken>)>>,
) {
    let mut spawned = BTreeSet::new();
    // Levels and guards add to what players may make, but a host could name any number.
    let most = (2 * tuning.authority.most_items).max(MOST_PLACED) + PlacedThings::MOST;
    let room = most.saturating_sub(items.count());
    for record in
        verdicts.read().filter(|verdict| pending.accepts(verdict, &index)).flat_map(records_in)
    {
        if spawned.len() < room
            && !items.iter().any(|id| *id == record.id)
            && spawned.insert(record.id)
        {
            spawner.spawn(record.clone());
        }
    }
}

pub fn apply_verdicts(
    mut verdicts: MessageReader<Verdict>,
    mut items: Items,
    mut guns: Query<(&Id, &Spec, &mut Gun)>,
    (pending, index): (Res<PendingResync>, Res<CourierIndex>),
    mut couriers: Couriers<(&mut Reserve, &Avatar)>,
    (placed, dormant): (Res<PlacedThings>, Query<(), With<Dormant>>),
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
        if item.thing.is_some() {
            commands.spawn((*item.id, Broken));
        }
    }
    for thing in
        struck_out.iter().filter_map(|&id| placed.get(id)).filter(|it| dormant.contains(it.entity))
    {
        commands.entity(thing.entity).despawn();
        commands.spawn((thing.record.id, Broken));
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
