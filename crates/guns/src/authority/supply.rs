//! What the authority does unasked: it lays out guns, fills pouches and clears up.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    id::Id,
    item::{Ownership, ThingRecords},
    level::{GunPlacement, SupplyCrate},
    math::Pose,
};

use super::ledger::Ledger;
use crate::data::{Arsenal, HandsTuning};

pub fn place_guns(
    arsenal: Res<Arsenal>,
    placements: Query<&GunPlacement, Added<GunPlacement>>,
    mut ledger: ResMut<Ledger>,
) {
    for placed in &placements {
        if let Some(design) = arsenal.get(&placed.gun) {
            let ids = [placed.gun_id, placed.magazine_id];
            ledger.issue_gun(ids, &placed.gun, design, Ownership::Resting, placed.pose);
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
            if let Some(record) = ledger.return_to_pouch(item, player).filter(|_| !of_empties)
                && let Some(gun) = record.kind.gun_name().cloned()
            {
                verdicts.write(Verdict::Supplied { player, gun, rounds: record.rounds });
            }
        }
    }
}

pub fn report_things(ledger: Res<Ledger>, mut records: ResMut<ThingRecords>) {
    records.0.clear();
    records.0.extend(ledger.items.values().filter(|it| it.kind.thing_name().is_some()).cloned());
}
