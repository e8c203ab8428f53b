//! Brings this machine's items into line with the authority's verdicts.

use std::collections::BTreeSet;

use bevy::prelude::*;
use parapet_core::{
    Avatar, Cue, CueKind, Custody, Id, ItemKind, ItemRecord, PlayerId, Reserve, Verdict,
};

use super::{Acts, Items, Spec, audit::Doubts, spawn_item};
use crate::{Arsenal, Gun, HandsTuning, mechanism::well::Well};

/// Above all the guns and magazines that a level and its guards can have.
const MOST_PLACED: usize = 2048;

fn records_in(verdict: &Verdict) -> &[ItemRecord] {
    match verdict {
        Verdict::Item { record, .. } => std::slice::from_ref(record),
        Verdict::Truth { records, .. } => records,
        _ => &[],
    }
}

pub fn spawn_new_items(
    mut commands: Commands,
    me: Res<PlayerId>,
    (arsenal, tuning): (Res<Arsenal>, Res<HandsTuning>),
    doubts: Single<&Doubts>,
    mut verdicts: MessageReader<Verdict>,
    items: Query<&Id, With<ItemKind>>,
) {
    let mut spawned = BTreeSet::new();
    // Levels and guards add to what players may make, but a host could name any number.
    let room = (2 * tuning.authority.most_items).max(MOST_PLACED).saturating_sub(items.count());
    for record in verdicts.read().filter(|verdict| doubts.heeds(verdict, *me)).flat_map(records_in)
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
    player: Single<(&mut Reserve, &Avatar, &Doubts)>,
    mut acts: Acts,
) {
    let (mut reserve, avatar, doubts) = player.into_inner();
    let me = acts.me();
    let mut struck_out = BTreeSet::<Id>::new();
    for verdict in verdicts.read().filter(|verdict| doubts.heeds(verdict, me)) {
        let is_correction = matches!(verdict, Verdict::Truth { .. });
        for record in records_in(verdict) {
            // A leaver's gun comes back when they do, which may be in the same step.
            struck_out.remove(&record.id);
            apply_record(record, me, is_correction, &mut items, &mut guns);
        }
        let gone = match verdict {
            Verdict::Rounds { item: id, rounds, .. } => {
                if let Some(mut item) = items.iter_mut().find(|item| item.id == id) {
                    **item.rounds = *rounds;
                }
                continue;
            }
            Verdict::Gone { item, .. } => std::slice::from_ref(item),
            Verdict::Truth { refusal, unknown, reserve: truth, .. } => {
                reserve.clone_from(truth);
                if let Some(why) = refusal {
                    acts.cue(Cue::refused(why.into(), avatar.head.pos).felt_by_both());
                }
                unknown
            }
            Verdict::Supplied { gun, rounds, .. } if reserve.iter().any(|it| it.0 == gun) => {
                reserve.add(gun, *rounds);
                acts.cue(Cue::at(CueKind::Refill, avatar.head.pos).felt_by_both());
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
        acts.commands.entity(item.entity).despawn();
    }
}

fn apply_record(
    record: &ItemRecord,
    me: PlayerId,
    is_correction: bool,
    items: &mut Items,
    guns: &mut Query<(&Id, &Spec, &mut Gun)>,
) {
    let Some(mut item) = items.iter_mut().find(|item| *item.id == record.id) else {
        return;
    };
    **item.rounds = record.rounds;
    // This player's claim to it is still on its way, and will be granted.
    if !is_correction && item.custody.owner() == Some(me) && record.custody.is_free() {
        return;
    }
    if *item.custody == record.custody && record.custody.owner() == Some(me) {
        return;
    }
    *item.custody = record.custody;
    item.ease.set_free();
    if record.custody == Custody::Resting {
        *item.pose = record.pose;
    }
    for (&id, spec, mut gun) in guns {
        if record.custody == Custody::Seated(id) {
            gun.well = Some(Well::latched(item.entity, spec));
        } else {
            gun.well.take_if(|well| well.magazine == item.entity);
        }
    }
}
