//! The record of items and reserves. A claim moves rounds between its entries, and only a shot
//! takes one out.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Refusal, Verdict},
    id::{Id, PlayerId},
    item::{GunName, ItemKind, ItemRecord, Ownership, Reserve, ThingName},
    math::Pose,
};

use crate::data::{Arsenal, GunSpec};

#[derive(Resource, Default)]
pub struct Ledger {
    pub(super) items: BTreeMap<Id, ItemRecord>,
    pub(super) reserves: BTreeMap<PlayerId, Reserve>,
    /// Resting ammunition, oldest first, with who dropped it.
    pub(super) litter: Vec<(Id, PlayerId)>,
    /// The guns that guards have dropped.
    pub(super) loot: Vec<Id>,
    /// The things that are gone for good. One that is dormant is in neither this nor `items`.
    pub(super) broken: BTreeSet<Id>,
}

impl Ledger {
    /// Enters a gun with a round chambered, and the full magazine that is in it.
    pub fn issue_gun(
        &mut self,
        [gun, magazine]: [Id; 2],
        name: &GunName,
        spec: &GunSpec,
        ownership: Ownership,
        pose: Pose,
    ) -> [ItemRecord; 2] {
        let records = [
            ItemRecord { id: gun, kind: ItemKind::Gun(name.clone()), ownership, pose, rounds: 1 },
            ItemRecord {
                id: magazine,
                kind: ItemKind::Magazine(name.clone()),
                ownership: Ownership::Seated(gun),
                pose,
                rounds: spec.magazine_size,
            },
        ];
        self.items.extend(records.clone().map(|record| (record.id, record)));
        records
    }

    pub fn issue_thing(
        &mut self,
        id: Id,
        name: ThingName,
        ownership: Ownership,
        pose: Pose,
    ) -> ItemRecord {
        let record = ItemRecord { id, kind: ItemKind::Thing(name), ownership, pose, rounds: 0 };
        self.items.insert(id, record.clone());
        record
    }

    /// Enters a thing that the level placed, unless that has been done.
    pub(super) fn wake(&mut self, placed: &ItemRecord) {
        if !self.broken.contains(&placed.id) {
            self.items.entry(placed.id).or_insert_with(|| placed.clone());
        }
    }

    /// Adds up to `most` rounds of each type to a pouch, as far as it has room.
    pub(super) fn supply(
        &mut self,
        player: PlayerId,
        arsenal: &Arsenal,
        most: impl Fn(&GunSpec) -> u32,
    ) -> Vec<Verdict> {
        let Some(reserve) = self.reserves.get_mut(&player) else {
            return Vec::new();
        };
        let supplies = arsenal.iter().filter_map(|(gun, design)| {
            let rounds = design.reserve.saturating_sub(reserve.of(gun)).min(most(design));
            reserve.add(gun, rounds);
            (rounds > 0).then(|| Verdict::Supplied { player, gun: gun.clone(), rounds })
        });
        supplies.collect()
    }

    /// The items whose entries a claim may change, or asks about.
    pub(super) fn named_by(&self, claim: &Claim) -> Vec<Id> {
        let with_magazine = |&item: &Id| [item].into_iter().chain(self.seated_in(item));
        match claim {
            Claim::Feed { gun } => with_magazine(gun).collect(),
            Claim::Audit { items, .. } => {
                items.iter().take(Claim::MOST_AUDITED).flat_map(with_magazine).collect()
            }
            _ => claim.items(),
        }
    }

    /// Enters a claim. A refused one changes nothing.
    pub(super) fn enter(
        &mut self,
        by: PlayerId,
        claim: &Claim,
        arsenal: &Arsenal,
    ) -> Result<(), Refusal> {
        match *claim {
            Claim::Take { item } | Claim::Accept { item, .. } => {
                let record = self.entry(item)?;
                let is_handed = matches!(*claim, Claim::Accept { from, .. } if record.ownership == Ownership::Carried(from));
                require(is_handed || record.ownership.is_free(), Refusal::Taken)?;
                record.ownership = Ownership::Carried(by);
                self.litter.retain(|(litter, _)| *litter != item);
            }
            Claim::Release { item } => self.owned(by, item)?.ownership = Ownership::Loose(by),
            Claim::Disturb { item } => {
                let record = self.entry(item)?;
                require(record.kind.thing_name().is_some(), Refusal::DoesNotFit)?;
                require(record.ownership == Ownership::Resting, Refusal::Taken)?;
                record.ownership = Ownership::Loose(by);
            }
            Claim::Break { item } => {
                let record = self.entry(item)?;
                require(
                    record.ownership.owner().is_none_or(|owner| owner == by),
                    Refusal::NotYours,
                )?;
                self.items.remove(&item);
                self.broken.insert(item);
            }
            Claim::Rest { item, pose } => {
                // Someone may have caught it meanwhile, which is no fault of the thrower's.
                if let Ok(record) = self.owned(by, item) {
                    (record.ownership, record.pose) = (Ownership::Resting, pose);
                    if record.kind.ammunition_for().is_some() {
                        self.litter.push((item, by));
                    }
                }
            }
            Claim::Draw { magazine, ref gun, rounds } => {
                let size = arsenal.get(gun).ok_or(Refusal::Malformed)?.magazine_size;
                self.check_new(by, magazine)?;
                let reserve = self.reserves.entry(by).or_default();
                require((1..=size.min(reserve.of(gun))).contains(&rounds), Refusal::NoAmmunition)?;
                reserve.take(gun, rounds);
                self.add(magazine, ItemKind::Magazine(gun.clone()), Ownership::Carried(by), rounds);
            }
            Claim::Stow { item } => {
                require(
                    self.owned(by, item)?.kind.ammunition_for().is_some(),
                    Refusal::DoesNotFit,
                )?;
                self.return_to_pouch(item, by);
            }
            Claim::Seat { magazine, gun } => {
                let fits = ItemKind::Magazine(self.name_of_owned_gun(by, gun)?);
                let is_empty = self.seated_in(gun).is_none();
                let magazine = self.owned(by, magazine)?;
                require(is_empty && magazine.kind == fits, Refusal::DoesNotFit)?;
                magazine.ownership = Ownership::Seated(gun);
            }
            Claim::Unseat { magazine } => {
                let Ownership::Seated(gun) = self.entry(magazine)?.ownership else {
                    return Err(Refusal::DoesNotFit);
                };
                self.owned_gun(by, gun)?;
                self.entry(magazine)?.ownership = Ownership::Carried(by);
            }
            Claim::Feed { gun } => {
                require(self.owned_gun(by, gun)?.rounds == 0, Refusal::DoesNotFit)?;
                let magazine = self.seated_in(gun).ok_or(Refusal::NoAmmunition)?;
                take_round(self.entry(magazine)?)?;
                self.entry(gun)?.rounds = 1;
            }
            Claim::Extract { gun, round } => {
                self.check_new(by, round)?;
                let kind = ItemKind::Round(self.name_of_owned_gun(by, gun)?);
                take_round(self.entry(gun)?)?;
                self.add(round, kind, Ownership::Loose(by), 1);
            }
            Claim::Shot { gun, .. } => take_round(self.owned_gun(by, gun)?)?,
            _ => {}
        }
        Ok(())
    }

    /// Strikes an item out, and returns its entry.
    pub(super) fn return_to_pouch(&mut self, item: Id, player: PlayerId) -> Option<ItemRecord> {
        let record = self.items.remove(&item)?;
        if let Some((reserve, gun)) =
            self.reserves.get_mut(&player).zip(record.kind.ammunition_for())
        {
            reserve.add(gun, record.rounds);
        }
        Some(record)
    }

    fn add(&mut self, id: Id, kind: ItemKind, ownership: Ownership, rounds: u32) {
        self.items.insert(id, ItemRecord { id, kind, ownership, pose: Pose::IDENTITY, rounds });
    }

    fn check_new(&self, by: PlayerId, id: Id) -> Result<(), Refusal> {
        require(id.is_allocated_by(by) && !self.items.contains_key(&id), Refusal::Malformed)
    }

    pub(super) fn seated_in(&self, gun: Id) -> Option<Id> {
        let seated = self.items.values().find(|record| record.ownership == Ownership::Seated(gun));
        seated.map(|record| record.id)
    }

    fn entry(&mut self, item: Id) -> Result<&mut ItemRecord, Refusal> {
        self.items.get_mut(&item).ok_or(Refusal::NoSuchItem)
    }

    fn owned(&mut self, by: PlayerId, item: Id) -> Result<&mut ItemRecord, Refusal> {
        let record = self.entry(item)?;
        require(record.ownership.owner() == Some(by), Refusal::NotYours)?;
        Ok(record)
    }

    fn name_of_owned_gun(&mut self, by: PlayerId, gun: Id) -> Result<GunName, Refusal> {
        self.owned_gun(by, gun)?.kind.gun_name().cloned().ok_or(Refusal::DoesNotFit)
    }

    fn owned_gun(&mut self, by: PlayerId, gun: Id) -> Result<&mut ItemRecord, Refusal> {
        let record = self.owned(by, gun)?;
        require(record.kind.is_gun(), Refusal::DoesNotFit)?;
        Ok(record)
    }
}

fn take_round(from: &mut ItemRecord) -> Result<(), Refusal> {
    from.rounds = from.rounds.checked_sub(1).ok_or(Refusal::NoAmmunition)?;
    Ok(())
}

pub(super) fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(otherwise)
}
