//! Players coming and going: what they are given, what they drop, and what is kept for them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    Avatar, Callsign, Custody, GunName, Id, ItemKind, ItemRecord, LevelRules, PlayerId, Pose,
    Reserve, Solids, Verdict, WorldMint,
};

use super::Ledger;
use crate::{Arsenal, HandsTuning};

/// Beyond this many, the oldest is forgotten.
const MOST_LOCKERS: usize = 32;

#[derive(Default)]
pub struct Roll {
    /// As they were last seen.
    present: BTreeMap<PlayerId, (Callsign, Avatar)>,
    lockers: Vec<Locker>,
    /// The guns that each has brought from the last level.
    luggage: Vec<(PlayerId, GunName)>,
}

/// What a leaver had in their holsters and pouch, for when someone of their name joins.
struct Locker {
    name: String,
    items: Vec<ItemRecord>,
    reserve: Reserve,
}

/// Closes the ledger. Each player will find the guns that they carry holstered and loaded.
pub fn pack_for_next_level(world: &mut World) {
    let mut ledger = world.resource_mut::<Ledger>();
    let carried = |record: ItemRecord| match (record.custody, record.kind) {
        (Custody::Carried(player), ItemKind::Gun(gun)) => Some((player, gun)),
        _ => None,
    };
    ledger.roll.luggage =
        std::mem::take(&mut *ledger).items.into_values().filter_map(carried).collect();
}

pub fn equip_newcomers(
    arsenal: Res<Arsenal>,
    players: Query<(&Id, Option<&Callsign>), With<Avatar>>,
    mut ids: ResMut<WorldMint>,
    mut ledger: ResMut<Ledger>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for (player, name) in players.iter().map(|(id, name)| (id.maker(), name)) {
        if ledger.reserves.contains_key(&player) {
            continue;
        }
        let lockers = &mut ledger.roll.lockers;
        let theirs = lockers.iter().rposition(|it| name.is_some_and(|name| **name == it.name));
        let locker = theirs.map(|newest| lockers.remove(newest));
        let (mut items, reserve) =
            locker.map_or_else(|| (Vec::new(), full_pouch(&arsenal)), |it| (it.items, it.reserve));
        let brought: Vec<_> =
            ledger.roll.luggage.extract_if(.., |(owner, _)| *owner == player).collect();
        for (gun, design) in brought.iter().filter_map(|(_, gun)| arsenal.get_key_value(gun)) {
            let (ids, custody) = ([ids.mint(), ids.mint()], Custody::Carried(player));
            items.extend(ledger.issue_gun(ids, gun, design, custody, Pose::IDENTITY));
        }
        for mut record in items {
            if record.kind.is_gun() {
                record.custody = Custody::Carried(player);
            }
            ledger.items.insert(record.id, record.clone());
            verdicts.write(Verdict::Item { by: Some(player), record });
        }
        ledger.reserves.insert(player, reserve.clone());
        let (records, unknown) = (ledger.items.values().cloned().collect(), Vec::new());
        verdicts.write(Verdict::Truth {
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

/// Whatever is not kept for them is laid on the floor where they last stood.
pub fn see_off_leavers(
    (tuning, rules): (Res<HandsTuning>, Res<LevelRules>),
    solids: Solids,
    players: Query<(&Id, &Callsign, &Avatar)>,
    mut ledger: ResMut<Ledger>,
    mut verdicts: MessageWriter<Verdict>,
) {
    let present =
        players.iter().map(|(id, name, avatar)| (id.maker(), (name.clone(), *avatar))).collect();
    for (leaver, (Callsign(name), avatar)) in std::mem::replace(&mut ledger.roll.present, present) {
        if ledger.roll.present.contains_key(&leaver) {
            continue;
        }
        let reserve = ledger.reserves.remove(&leaver).unwrap_or_default();
        if !name.is_empty() {
            let items = take_holstered(&mut ledger, leaver, &avatar);
            verdicts.write_batch(
                items.iter().map(|record| Verdict::Gone { by: None, item: record.id }),
            );
            let lockers = &mut ledger.roll.lockers;
            lockers.push(Locker { name, items, reserve });
            lockers.drain(..lockers.len().saturating_sub(MOST_LOCKERS));
        }
        let (Ledger { items, litter, .. }, head) = (&mut *ledger, avatar.head.pos);
        let below = solids.ray(head, Vec3::Y * (rules.lost_below - head.y).min(0.0));
        let floor = below.map_or(rules.checkpoint.pos, |floor| head - Vec3::Y * floor.distance);
        let theirs = items.values_mut().filter(|item| item.custody.owner() == Some(leaver));
        for (count, record) in theirs.enumerate() {
            // On its side, each a radian round from the last.
            let lying =
                Quat::from_rotation_y(count as f32) * Quat::from_rotation_z(90_f32.to_radians());
            record.pose = Pose::new(floor + Vec3::Y * tuning.muzzle_radius.0, lying);
            record.custody = Custody::Resting;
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
            && record.custody == Custody::Carried(player)
            && !avatar.holds(record.id)
    };
    let guns = ledger.items.values().filter(is_holstered).map(|gun| gun.id);
    let ids: Vec<_> = guns.flat_map(|gun| [Some(gun), ledger.seated_in(gun)]).flatten().collect();
    ids.iter().filter_map(|id| ledger.items.remove(id)).collect()
}
