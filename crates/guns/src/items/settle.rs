//! Brings this machine's items into line with the authority's verdicts.

use std::collections::BTreeSet;

use bevy::prelude::*;
use parapet_core::{Avatar, Cue, CueKind, Custody, Id, ItemRecord, PlayerId, Reserve, Verdict};

use super::{Acts, Items, Spec, spawn_item};
use crate::{Arsenal, Gun, mechanism::well::Well};

/// The records in a verdict that are news to this player.
fn news(verdict: &Verdict, me: PlayerId) -> &[ItemRecord] {
    match verdict {
        Verdict::Item { by, record } if *by != Some(me) => std::slice::from_ref(record),
        Verdict::Truth { player, records, .. } if *player == me => records,
        _ => &[],
    }
}

pub fn spawn_new_items(
    mut commands: Commands,
    me: Res<PlayerId>,
    arsenal: Res<Arsenal>,
    mut verdicts: MessageReader<Verdict>,
    items: Query<&Id, With<Spec>>,
) {
    let mut spawned = BTreeSet::new();
    for record in verdicts.read().flat_map(|verdict| news(verdict, *me)) {
        if let Some(design) = arsenal.get(record.kind.gun_name())
            && !items.iter().any(|id| *id == record.id)
            && spawned.insert(record.id)
        {
            spawn_item(&mut commands, record.clone(), &Spec(design.clone()));
        }
    }
}

pub fn apply_verdicts(
    mut verdicts: MessageReader<Verdict>,
    mut items: Items,
    mut guns: Query<(&Id, &Spec, &mut Gun)>,
    player: Single<(&mut Reserve, &Avatar)>,
    mut acts: Acts,
) {
    let (mut reserve, avatar) = player.into_inner();
    let me = acts.me();
    for verdict in verdicts.read() {
        let is_correction = matches!(verdict, Verdict::Truth { .. });
        for record in news(verdict, me) {
            apply_record(record, me, is_correction, &mut items, &mut guns);
        }
        let gone = match verdict {
            Verdict::Gone { by, item } if *by != Some(me) => std::slice::from_ref(item),
            Verdict::Truth { player, refusal, unknown, reserve: truth, .. } if *player == me => {
                reserve.clone_from(truth);
                if let Some(why) = refusal {
                    acts.cue(Cue::refused(why.into(), avatar.head.pos).felt_by_both());
                }
                unknown
            }
            Verdict::Supplied { player, gun, rounds } if *player == me => {
                reserve.add(gun, *rounds);
                acts.cue(Cue::at(CueKind::Refill, avatar.head.pos).felt_by_both());
                continue;
            }
            _ => continue,
        };
        for item in items.iter().filter(|item| gone.contains(item.id)) {
            acts.commands.entity(item.entity).try_despawn();
        }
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
