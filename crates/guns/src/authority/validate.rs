//! Checks each claim about an item against the world, enters it in the ledger, and announces the result.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    authority::{Claim, Claimed, Refusal, Verdict},
    avatar::Avatar,
    damage::{Projectile, ThrownHit},
    guard::{Noise, NoiseKind},
    id::{Id, PlayerId},
    item::{ItemKind, Ownership},
    level::PlacedThings,
    time::Clock,
};

use super::ledger::{Ledger, require};
use crate::data::{Arsenal, GunDefinition, HandsTuning, Thing, Things};

#[derive(SystemParam)]
pub struct ClaimValidator<'w, 's> {
    clock: Res<'w, Clock>,
    tuning: Res<'w, HandsTuning>,
    arsenal: Res<'w, Arsenal>,
    things: Res<'w, Things>,
    placed: Res<'w, PlacedThings>,
    ledger: ResMut<'w, Ledger>,
    players: Query<'w, 's, (&'static Id, &'static Avatar)>,
    /// For each gun, when its shots so far would have ended at its own rate.
    busy_until: Local<'s, BTreeMap<Id, f64>>,
}

pub fn validate_claims(
    mut claims: MessageReader<Claimed>,
    mut validator: ClaimValidator,
    mut verdicts: MessageWriter<Verdict>,
    mut projectiles: MessageWriter<Projectile>,
    mut noises: MessageWriter<Noise>,
) {
    for &Claimed { by, ref claim } in claims.read().filter(|it| is_about_items(&it.claim)) {
        let named = validator.ledger.named_by(claim);
        let ClaimValidator { ledger, placed, .. } = &mut validator;
        named.iter().filter_map(|&id| placed.get(id)).for_each(|it| ledger.wake(&it.record));
        let ruling = validator
            .check(by, claim)
            .and_then(|()| validator.ledger.enter(by, claim, &validator.arsenal));
        let items = &validator.ledger.items;
        let records = named.iter().filter_map(|id| items.get(id).cloned());
        let unknown = named.iter().copied().filter(|id| !items.contains_key(id));
        let audit = if let Claim::Audit { serial, .. } = *claim { Some(serial) } else { None };
        if ruling.is_err() || audit.is_some() {
            verdicts.write(Verdict::Resync {
                player: by,
                refusal: ruling.err(),
                audit,
                records: records.collect(),
                unknown: unknown.collect(),
                reserve: validator.ledger.reserves.get(&by).cloned().unwrap_or_default(),
            });
            continue;
        }
        verdicts.write_batch(records.map(|record| match claim {
            // These are by far the commonest, and a whole record would treble their size.
            Claim::Shot { .. } | Claim::Feed { .. } => {
                Verdict::Rounds { by, item: record.id, rounds: record.rounds }
            }
            _ => Verdict::Item { by: Some(by), record },
        }));
        verdicts.write_batch(unknown.map(|item| Verdict::Gone { by: Some(by), item }));
        if let Claim::Shot { gun, from, dir, seen_at, saw_hit } = *claim {
            verdicts.write(Verdict::Fired { by, gun, from, dir });
            if let Ok(design) = validator.design_of(gun) {
                let (travel, damage) = (dir * design.range.0, design.damage.0);
                projectiles.write(Projectile {
                    by: by.into(),
                    from,
                    travel,
                    damage,
                    sedates_in: design.sedates_in.map(|it| it.0),
                    seen_at,
                    saw_hit,
                });
                noises.write(Noise { kind: NoiseKind::Shot, pos: from, range: design.noise.0 });
            }
        }
    }
}

/// Says how heavy each thrown item is that has hit something. Whether it did is for `combat` to judge.
pub fn validate_strikes(
    mut claims: MessageReader<Claimed>,
    validator: ClaimValidator,
    mut hits: MessageWriter<ThrownHit>,
) {
    for &Claimed { by, ref claim } in claims.read() {
        if let Claim::Strike { item, target, zone, pos, velocity, seen_at } = *claim
            && let Some(kilograms) = validator.mass_if_thrown(by, item)
        {
            let velocity = velocity.clamp_length_max(validator.tuning.throw.fastest_hand.0);
            hits.write(ThrownHit {
                by: by.into(),
                target,
                zone,
                pos,
                velocity,
                kilograms,
                seen_at,
            });
        }
    }
}

fn is_about_items(claim: &Claim) -> bool {
    matches!(claim, Claim::Audit { .. }) || !claim.items().is_empty()
}

impl ClaimValidator<'_, '_> {
    /// Whether the claim is physically possible.
    fn check(&mut self, by: PlayerId, claim: &Claim) -> Result<(), Refusal> {
        let limits = &self.tuning.authority;
        let claimant = self.players.iter().find(|(id, _)| **id == by.into());
        let head = claimant.ok_or(Refusal::Malformed)?.1.head.pos;
        let within = |pos: Vec3, reach: f32| {
            require(pos.distance(head) <= reach + limits.reach_slack.0, Refusal::OutOfReach)
        };
        match *claim {
            Claim::Take { item } => match self.ledger.items.get(&item) {
                Some(record) if record.ownership == Ownership::Resting => {
                    within(record.pose.pos, self.tuning.reach.pull_range.0)
                }
                _ => Ok(()),
            },
            Claim::Accept { from, .. } => {
                match self.players.iter().find(|(id, _)| **id == from.into()) {
                    Some((_, giver)) => within(giver.head.pos, 0.0),
                    None => Err(Refusal::Taken),
                }
            }
            Claim::Rest { pose, .. } => require(pose.is_valid(), Refusal::Malformed),
            Claim::Break { item } => {
                let (thing, is_resting) =
                    (self.thing(item)?, self.ledger.items[&item].ownership == Ownership::Resting);
                require(
                    thing.breaks_at.is_some() || thing.recovery.is_none() && !is_resting,
                    Refusal::DoesNotFit,
                )
            }
            Claim::Draw { .. } | Claim::Extract { .. } => {
                let count =
                    self.ledger.items.values().filter(|it| it.kind.gun_name().is_some()).count();
                require(count < limits.most_items, Refusal::TooManyItems)
            }
            Claim::Shot { gun, from, dir, seen_at, .. } => {
                require(dir.is_normalized() && seen_at.is_finite(), Refusal::Malformed)?;
                within(from, 0.0)?;
                let interval = f64::from(self.design_of(gun)?.shot_interval());
                let now = self.clock.time;
                self.busy_until.retain(|_, until| *until > now);
                let busy_until = self.busy_until.entry(gun).or_default();
                require(*busy_until <= now + f64::from(limits.shot_slack.0), Refusal::TooFast)?;
                *busy_until = busy_until.max(now) + interval;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn thing(&self, item: Id) -> Result<&Thing, Refusal> {
        let record = self.ledger.items.get(&item).ok_or(Refusal::NoSuchItem)?;
        record.kind.thing_name().and_then(|name| self.things.get(name)).ok_or(Refusal::DoesNotFit)
    }

    fn mass_if_thrown(&self, by: PlayerId, item: Id) -> Option<f32> {
        let record = self.ledger.items.get(&item).filter(|it| it.ownership.owner() == Some(by))?;
        let mass = match record.kind {
            ItemKind::Gun(_) => self.design_of(item).ok()?.mass,
            ItemKind::Magazine(_) => self.tuning.loose.magazine_mass,
            ItemKind::Round(_) => self.tuning.loose.round_mass,
            ItemKind::Thing(_) => self.thing(item).ok()?.mass,
        };
        Some(mass.0)
    }

    fn design_of(&self, item: Id) -> Result<&GunDefinition, Refusal> {
        let record = self.ledger.items.get(&item).ok_or(Refusal::NoSuchItem)?;
        Ok(record
            .kind
            .gun_name()
            .and_then(|gun| self.arsenal.get(gun))
            .ok_or(Refusal::NoSuchItem)?)
    }
}
