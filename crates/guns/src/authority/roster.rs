//! Players coming and going: what they are given, what they drop, and what is kept for them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::{Avatar, PlayerKey, RejoinKey},
    id::{Id, LevelIds, PlayerId},
    item::{GunName, ItemRecord, Ownership, Reserve},
    level::LevelRules,
    math::Pose,
    physics::Solids,
};

use super::ledger::Ledger;
use crate::data::{Arsenal, HandsTuning, Things};

/// Beyond this many, the oldest is forgotten.
const MOST_STASHES: usize = 32;

#[derive(Resource, Default)]
pub struct Roster {
    /// As they were last seen.
    present: BTreeMap<PlayerId, (RejoinKey, Avatar)>,
    stashes: Vec<Stash>,
    /// The guns that each has brought from the last level.
    carried_over: Vec<(PlayerId, GunName)>,
    /// What each dropped when they last left this level, in case they leave it again.
    dropped: Vec<(PlayerId, Id)>,
}

/// What a leaver had, for when they come back.
struct Stash {
    key: PlayerKey,
    /// What was in their holsters and pouch, while the level lasts.
    items: Vec<ItemRecord>,
    reserve: Option<Reserve>,
    /// What they held, which lies in this level for their partners.
    dropped: Vec<Id>,
    /// From an earlier level.
    carried_over: Vec<GunName>,
}

/// Closes the ledger. Each player, here or away, will find their guns holstered and loaded.
pub fn pack_for_next_level(mut ledger: ResMut<Ledger>, mut roster: ResMut<Roster>) {
    let Ledger { items, .. } = std::mem::take(&mut *ledger);
    let gun_of =
        |record: &ItemRecord| record.kind.gun_name().filter(|_| record.kind.is_gun()).cloned();
    for stash in &mut roster.stashes {
        let lying = stash.dropped.drain(..).filter_map(|id| items.get(&id));
        let lying = lying.filter(|record| record.ownership.is_free()).filter_map(gun_of);
        stash.carried_over.extend(stash.items.drain(..).filter_map(|it| gun_of(&it)).chain(lying));
        stash.reserve = None;
    }
    roster.dropped.clear();
    roster.carried_over = items
        .values()
        .filter_map(|record| match record.ownership {
            Ownership::Carried(player) => Some((player, gun_of(record)?)),
            _ => None,
        })
        .collect();
}

impl Roster {
    fn take_carried_over(&mut self, player: PlayerId) -> Vec<GunName> {
        self.carried_over
            .extract_if(.., |(owner, _)| *owner == player)
            .map(|(_, gun)| gun)
            .collect()
    }
}

pub fn equip_newcomers(
    arsenal: Res<Arsenal>,
    players: Query<(&Id, Option<&RejoinKey>), With<Avatar>>,
    mut ids: ResMut<LevelIds>,
    (mut ledger, mut roster): (ResMut<Ledger>, ResMut<Roster>),
    mut verdicts: MessageWriter<Verdict>,
) {
    for (player, key) in players.iter().map(|(id, known)| (id.maker(), known.and_then(|it| it.0))) {
        if ledger.reserves.contains_key(&player) {
            continue;
        }
        let (mut items, mut reserve, mut brought) =
            (Vec::new(), full_pouch(&arsenal), roster.take_carried_over(player));
        // One who has only changed level must not be given what a second copy of their game left.
        let theirs = roster.stashes.iter().position(|it| Some(it.key) == key);
        if let Some(nth) = theirs.filter(|_| !roster.present.contains_key(&player)) {
            let stash = roster.stashes.remove(nth);
            (items, reserve) = (stash.items, stash.reserve.unwrap_or(reserve));
            brought.extend(stash.carried_over);
            roster.dropped.extend(stash.dropped.into_iter().map(|id| (player, id)));
        }
        for (gun, design) in brought.iter().filter_map(|gun| arsenal.get_key_value(gun)) {
            let (ids, ownership) = ([ids.allocate(), ids.allocate()], Ownership::Carried(player));
            items.extend(ledger.issue_gun(ids, gun, design, ownership, Pose::IDENTITY));
        }
        for mut record in items {
            if record.kind.is_gun() {
                record.ownership = Ownership::Carried(player);
            }
            ledger.items.insert(record.id, record.clone());
            verdicts.write(Verdict::Item { by: Some(player), record });
        }
        ledger.reserves.insert(player, reserve.clone());
        let (records, unknown) =
            (ledger.items.values().cloned().collect(), ledger.broken.iter().copied().collect());
        verdicts.write(Verdict::Resync {
            player,
            refusal: None,
            audit: None,
            records,
            unknown,
            reserve,
        });
    }
}

fn full_pouch(arsenal: &Arsenal) -> Reserve {
    let mut reserve = Reserve::default();
    for (name, design) in arsenal.iter() {
        reserve.add(name, design.reserve);
    }
    reserve
}

pub fn update_roster(players: Query<(&Id, &RejoinKey, &Avatar)>, mut roster: ResMut<Roster>) {
    roster.present =
        players.iter().map(|(id, key, avatar)| (id.maker(), (*key, *avatar))).collect();
}

/// Whatever is not kept for them is laid on the floor where they last stood.
pub fn remove_leavers(
    (tuning, things, rules): (Res<HandsTuning>, Res<Things>, Res<LevelRules>),
    solids: Solids,
    players: Query<&Id, With<Avatar>>,
    (mut ledger, mut roster): (ResMut<Ledger>, ResMut<Roster>),
    mut verdicts: MessageWriter<Verdict>,
) {
    let is_gone = |player: &PlayerId, _: &mut _| players.iter().all(|id| id.maker() != *player);
    let leavers: Vec<_> = roster.present.extract_if(.., is_gone).collect();
    for (leaver, (RejoinKey(key), avatar)) in leavers {
        let (reserve, carried_over) =
            (ledger.reserves.remove(&leaver), roster.take_carried_over(leaver));
        if let Some(key) = key {
            let items = take_holstered(&mut ledger, leaver, &avatar);
            verdicts.write_batch(
                items.iter().map(|record| Verdict::Gone { by: None, item: record.id }),
            );
            let held =
                ledger.items.values().filter(|it| it.ownership == Ownership::Carried(leaver));
            let mut dropped: Vec<_> = held.map(|it| it.id).collect();
            let Roster { stashes, dropped: dropped_before, .. } = &mut *roster;
            // A gun that passed through two leavers' hands is the later one's.
            stashes.iter_mut().for_each(|it| it.dropped.retain(|id| !dropped.contains(id)));
            dropped_before.retain(|(_, id)| !dropped.contains(id));
            dropped.extend(dropped_before.extract_if(.., |it| it.0 == leaver).map(|(_, id)| id));
            let mut stash = Stash { key, items, reserve, dropped, carried_over };
            // A second copy of their game may have left one already.
            if let Some(earlier) = stashes.extract_if(.., |it| it.key == key).next() {
                stash.items.extend(earlier.items);
                stash.dropped.extend(earlier.dropped);
                stash.carried_over.extend(earlier.carried_over);
            }
            stashes.push(stash);
            stashes.drain(..stashes.len().saturating_sub(MOST_STASHES));
        }
        let (Ledger { items, litter, .. }, head) = (&mut *ledger, avatar.head.pos);
        let below = solids.ray(head, Vec3::Y * (rules.lost_below - head.y).min(0.0));
        let floor = below.map_or(rules.checkpoint.pos, |floor| head - Vec3::Y * floor.distance);
        let theirs = items.values_mut().filter(|item| item.ownership.owner() == Some(leaver));
        for (count, record) in theirs.enumerate() {
            // On its side, each a radian round from the last.
            let lying =
                Quat::from_rotation_y(count as f32) * Quat::from_rotation_z(90_f32.to_radians());
            record.pose = match record.kind.thing_name().and_then(|name| things.get(name)) {
                Some(thing) => Pose::at(floor + Vec3::Y * (thing.half_size.y - thing.centre.y)),
                None => Pose::new(floor + Vec3::Y * tuning.muzzle_radius.0, lying),
            };
            record.ownership = Ownership::Resting;
            if record.kind.ammunition_for().is_some() {
                litter.push((record.id, leaver));
            }
            verdicts.write(Verdict::Item { by: None, record: record.clone() });
        }
    }
}

/// Strikes out each gun that is carried and in neither hand, and then its magazine.
fn take_holstered(ledger: &mut Ledger, player: PlayerId, avatar: &Avatar) -> Vec<ItemRecord> {
    let is_holstered = |record: &&ItemRecord| {
        record.kind.is_gun()
            && record.ownership == Ownership::Carried(player)
            && !avatar.holds(record.id)
    };
    let guns = ledger.items.values().filter(is_holstered).map(|gun| gun.id);
    let ids: Vec<_> = guns.flat_map(|gun| [Some(gun), ledger.seated_in(gun)]).flatten().collect();
    ids.iter().filter_map(|id| ledger.items.remove(id)).collect()
}
