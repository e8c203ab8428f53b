//! What fallen guards and cradles give up, and what a return to a checkpoint gives and takes back.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    id::{Id, LevelIds},
    item::{Loot, Ownership},
};

use super::ledger::Ledger;
use crate::data::Arsenal;

pub fn hand_out_loot(
    arsenal: Res<Arsenal>,
    mut loot: MessageReader<Loot>,
    mut ids: ResMut<LevelIds>,
    mut ledger: ResMut<Ledger>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for loot in loot.read() {
        match *loot {
            Loot::Gun(ref name, pose) | Loot::Wrenched(ref name, pose, _) => {
                let Some(design) = arsenal.get(name) else {
                    continue;
                };
                let ids = [ids.allocate(), ids.allocate()];
                ledger.loot.push(ids[0]);
                let taker = if let Loot::Wrenched(.., by) = *loot { Some(by) } else { None };
                let ownership = taker.map_or(Ownership::Resting, Ownership::Loose);
                let records = ledger.issue_gun(ids, name, design, ownership, pose);
                verdicts.write_batch(records.map(|record| Verdict::Item { by: None, record }));
                verdicts.write_batch(taker.map(|by| Verdict::Wrenched { by, gun: ids[0] }));
            }
            Loot::Thing(ref name, pose) => {
                let record =
                    ledger.issue_thing(ids.allocate(), name.clone(), Ownership::Resting, pose);
                verdicts.write(Verdict::Item { by: None, record });
            }
            Loot::Reclaim(guard, place, reach) => {
                let lies_near = |gun: &Id| {
                    ledger.items.get(gun).is_some_and(|it| {
                        it.ownership == Ownership::Resting && it.pose.pos.distance(place) < reach
                    })
                };
                if let Some(gun) = ledger.loot.iter().copied().find(lies_near) {
                    verdicts.write_batch(take_away(gun, &mut ledger));
                    verdicts.write(Verdict::Rearmed { guard });
                }
            }
            Loot::Ammunition(player) => {
                verdicts.write_batch(ledger.supply(player, &arsenal, |spec| spec.magazine_size));
            }
        }
    }
}

/// With its magazine.
fn take_away(gun: Id, ledger: &mut Ledger) -> Vec<Verdict> {
    let items = ledger.seated_in(gun).into_iter().chain([gun]);
    let gone = |item| {
        ledger.items.remove(&item);
        Verdict::Gone { by: None, item }
    };
    items.map(gone).collect()
}

/// The guards get back the guns that nobody is carrying, and every pouch is filled, so that a
/// second try is never the harder one.
pub fn restock(
    arsenal: Res<Arsenal>,
    mut ledger: ResMut<Ledger>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for gun in std::mem::take(&mut ledger.loot) {
        if ledger.items.get(&gun).is_some_and(|record| record.ownership != Ownership::Resting) {
            ledger.loot.push(gun);
            continue;
        }
        verdicts.write_batch(take_away(gun, &mut ledger));
    }
    for player in ledger.reserves.keys().copied().collect::<Vec<_>>() {
        verdicts.write_batch(ledger.supply(player, &arsenal, |spec| spec.reserve));
    }
}
