//! What fallen guards and cradles give up, and what a return to a checkpoint gives and takes back.

use bevy::{ecs::message::MessageCursor, prelude::*};
use parapet_core::{Custody, ItemKind, ItemRecord, Spoils, Verdict, WorldMint};

use super::Ledger;
use crate::Arsenal;

pub fn hand_out_spoils(
    arsenal: Res<Arsenal>,
    mut spoils: MessageReader<Spoils>,
    mut ids: ResMut<WorldMint>,
    mut ledger: ResMut<Ledger>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for spoils in spoils.read() {
        match *spoils {
            Spoils::Gun(ref name, pose) => {
                let Some(design) = arsenal.get(name) else {
                    continue;
                };
                let ids = [ids.mint(), ids.mint()];
                ledger.spoils.push(ids[0]);
                let records = ledger.issue_gun(ids, name, design, Custody::Resting, pose);
                verdicts.write_batch(records.map(|record| Verdict::Item { by: None, record }));
            }
            Spoils::Core(pose) => {
                let record = ItemRecord {
                    id: ids.mint(),
                    kind: ItemKind::Core,
                    custody: Custody::Resting,
                    pose,
                    rounds: 0,
                };
                ledger.items.insert(record.id, record.clone());
                verdicts.write(Verdict::Item { by: None, record });
            }
            Spoils::Ammunition(player) => {
                verdicts.write_batch(ledger.supply(player, &arsenal, |spec| spec.magazine_size));
            }
        }
    }
}

/// The guards get back the guns that nobody is carrying, and every pouch is filled, so that a
/// second try is never the harder one.
pub fn restock_on_retry(
    arsenal: Res<Arsenal>,
    mut ledger: ResMut<Ledger>,
    mut verdicts: ResMut<Messages<Verdict>>,
    mut cursor: Local<MessageCursor<Verdict>>,
) {
    if cursor.read(&verdicts).filter(|it| matches!(it, Verdict::Retry { .. })).count() == 0 {
        return;
    }
    for gun in std::mem::take(&mut ledger.spoils) {
        if ledger.items.get(&gun).is_some_and(|record| record.custody != Custody::Resting) {
            ledger.spoils.push(gun);
            continue;
        }
        for item in ledger.seated_in(gun).into_iter().chain([gun]) {
            ledger.items.remove(&item);
            verdicts.write(Verdict::Gone { by: None, item });
        }
    }
    for player in ledger.reserves.keys().copied().collect::<Vec<_>>() {
        verdicts.write_batch(ledger.supply(player, &arsenal, |spec| spec.reserve));
    }
}
