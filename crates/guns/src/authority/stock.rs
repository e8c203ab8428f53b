//! What the authority does unasked: it lays out guns, fills pouches and clears up.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    Avatar, Custody, GunPlacement, Id, LevelRules, PlayerId, Pose, Reserve, Solids, SupplyCrate,
    Verdict,
};

use super::Ledger;
use crate::{Arsenal, HandsTuning};

pub fn place_guns(
    arsenal: Res<Arsenal>,
    placements: Query<&GunPlacement, Added<GunPlacement>>,
    mut ledger: ResMut<Ledger>,
) {
    for placed in &placements {
        if let Some(design) = arsenal.get(&placed.gun) {
            let ids = [placed.gun_id, placed.magazine_id];
            ledger.issue_gun(ids, &placed.gun, design, Custody::Resting, placed.pose);
        }
    }
}

pub fn equip_newcomers(
    arsenal: Res<Arsenal>,
    newcomers: Query<&Id, Added<Avatar>>,
    mut ledger: ResMut<Ledger>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for player in newcomers.iter().map(|id| id.maker()) {
        let mut reserve = Reserve::default();
        for (name, design) in arsenal.iter() {
            reserve.add(name, design.reserve);
        }
        ledger.reserves.insert(player, reserve.clone());
        let records = ledger.items.values().cloned().collect();
        verdicts.write(Verdict::Truth {
            player,
            refusal: None,
            records,
            unknown: Vec::new(),
            reserve,
        });
    }
}

/// Lays what a player had on the floor where they last stood.
pub fn drop_leavers_items(
    tuning: Res<HandsTuning>,
    rules: Res<LevelRules>,
    solids: Solids,
    players: Query<(&Id, &Avatar)>,
    mut ledger: ResMut<Ledger>,
    mut verdicts: MessageWriter<Verdict>,
    mut last_seen: Local<BTreeMap<PlayerId, Vec3>>,
) {
    let present = players.iter().map(|(id, avatar)| (id.maker(), avatar.head.pos)).collect();
    for (leaver, head) in std::mem::replace(&mut *last_seen, present) {
        if last_seen.contains_key(&leaver) {
            continue;
        }
        let Ledger { items, reserves, litter, .. } = &mut *ledger;
        reserves.remove(&leaver);
        let below = solids.ray(head, Vec3::Y * (rules.lost_below - head.y).min(0.0));
        let floor = below.map_or(rules.start.pos, |floor| head - Vec3::Y * floor.distance);
        let theirs = items.values_mut().filter(|item| item.custody.owner() == Some(leaver));
        for (count, record) in theirs.enumerate() {
            // On its side, each a radian round from the last.
            let lying =
                Quat::from_rotation_y(count as f32) * Quat::from_rotation_z(90_f32.to_radians());
            record.pose = Pose::new(floor + Vec3::Y * tuning.muzzle_radius.0, lying);
            record.custody = Custody::Resting;
            if !record.kind.is_gun() {
                litter.push((record.id, leaver));
            }
            verdicts.write(Verdict::Item { by: None, record: record.clone() });
        }
    }
}

pub fn refill_at_crates(
    tuning: Res<HandsTuning>,
    arsenal: Res<Arsenal>,
    crates: Query<&Pose, With<SupplyCrate>>,
    players: Query<(&Id, &Avatar)>,
    mut ledger: ResMut<Ledger>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for (id, avatar) in &players {
        let player = id.maker();
        let is_near = |supply: &Pose| supply.pos.distance(avatar.feet) < tuning.belt.crate_reach.0;
        if crates.iter().any(is_near) {
            verdicts.write_batch(ledger.supply(player, &arsenal, |spec| spec.reserve));
        }
    }
}

pub fn clear_litter(
    tuning: Res<HandsTuning>,
    mut ledger: ResMut<Ledger>,
    mut verdicts: MessageWriter<Verdict>,
) {
    let limits = &tuning.loose;
    for (of_empties, most) in [(true, limits.most_empty_magazines), (false, limits.most_ammunition)]
    {
        let is_empty = |id: &Id| ledger.items.get(id).is_some_and(|record| record.rounds == 0);
        let newest_first = ledger.litter.iter().rev().filter(|(id, _)| is_empty(id) == of_empties);
        let excess: Vec<_> = newest_first.skip(most).copied().collect();
        for (item, player) in excess {
            ledger.litter.retain(|(litter, _)| *litter != item);
            verdicts.write(Verdict::Gone { by: None, item });
            if let Some(record) = ledger.return_to_pouch(item, player).filter(|_| !of_empties) {
                let gun = record.kind.gun_name().clone();
                verdicts.write(Verdict::Supplied { player, gun, rounds: record.rounds });
            }
        }
    }
}
