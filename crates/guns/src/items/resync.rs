//! News of an item can cross with this machine's own claims to it, and leave this machine wrong
//! for good. So after such news it asks the authority again.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed, Verdict},
    courier::CourierIndex,
    id::Id,
    time::Clock,
};

use crate::data::HandsTuning;

#[derive(Resource, Default)]
pub struct PendingResync {
    /// Counts this machine's claims to items. An answer to an earlier count is out of date.
    serial: u32,
    /// When each was last claimed.
    claimed: BTreeMap<Id, f64>,
    items: BTreeSet<Id>,
    is_asking: bool,
}

impl PendingResync {
    /// Whether a verdict is news here, and not outdated by what has been done since.
    pub fn accepts(&self, verdict: &Verdict, couriers: &CourierIndex) -> bool {
        let is_outdated = matches!(verdict, Verdict::Resync { audit: Some(serial), .. } if *serial != self.serial);
        verdict.is_news(|it| couriers.contains(it)) && !is_outdated
    }
}

pub fn note_claims(
    clock: Res<Clock>,
    mut claims: MessageReader<Claimed>,
    mut pending: ResMut<PendingResync>,
) {
    for item in claims.read().flat_map(|claimed| claimed.claim.items()) {
        pending.serial = pending.serial.wrapping_add(1);
        pending.claimed.insert(item, clock.time);
    }
}

pub fn request_resync(
    (clock, tuning): (Res<Clock>, Res<HandsTuning>),
    mut verdicts: MessageReader<Verdict>,
    (pending, couriers): (ResMut<PendingResync>, Res<CourierIndex>),
    mut claims: MessageWriter<Claimed>,
) {
    let (pending, limits) = (pending.into_inner(), &tuning.authority);
    pending.claimed.retain(|_, then| clock.time - *then < limits.claims_cross_within.0.into());
    for verdict in verdicts.read().filter(|verdict| verdict.is_news(|it| couriers.contains(it))) {
        let named: Vec<_> = match verdict {
            Verdict::Item { record, .. } => vec![record.id],
            Verdict::Rounds { item, .. } | Verdict::Gone { item, .. } => vec![*item],
            Verdict::Resync { records, unknown, .. } => {
                records.iter().map(|it| it.id).chain(unknown.clone()).collect()
            }
            _ => continue,
        };
        if let Verdict::Resync { audit: Some(serial), .. } = *verdict {
            pending.is_asking = false;
            pending.items.retain(|item| serial != pending.serial || !named.contains(item));
        } else {
            pending
                .items
                .extend(named.into_iter().filter(|item| pending.claimed.contains_key(item)));
        }
    }
    let is_idle =
        pending.claimed.values().all(|then| clock.time - then > limits.audit_after.0.into());
    if is_idle
        && !pending.is_asking
        && !pending.items.is_empty()
        && let Some((by, _)) = couriers.iter().next()
    {
        pending.is_asking = true;
        let items = pending.items.iter().copied().take(Claim::MOST_AUDITED).collect();
        claims.write(Claimed { by, claim: Claim::Audit { items, serial: pending.serial } });
    }
}

pub fn forget(mut pending: ResMut<PendingResync>) {
    *pending = default();
}
