//! News of an item can cross with this player's own claims to it, and leave this machine wrong
//! for good. So after such news they ask the authority again.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use parapet_core::{Claim, Claimed, Claims, Clock, Id, PlayerId, Verdict};

use crate::HandsTuning;

#[derive(Component, Default)]
pub struct Doubts {
    /// Counts this player's claims to items. An answer to an earlier count is out of date.
    serial: u32,
    /// When each was last claimed.
    claimed: BTreeMap<Id, f64>,
    items: BTreeSet<Id>,
    is_asking: bool,
}

impl Doubts {
    /// Whether a verdict is news to this player, and not outdated by what they have done since.
    pub fn heeds(&self, verdict: &Verdict, me: PlayerId) -> bool {
        let is_outdated =
            matches!(verdict, Verdict::Truth { audit: Some(serial), .. } if *serial != self.serial);
        verdict.concerns(me) && !is_outdated
    }
}

pub fn note_claims(
    clock: Res<Clock>,
    mut claims: MessageReader<Claimed>,
    mut doubts: Single<&mut Doubts>,
) {
    for item in claims.read().flat_map(|claimed| claimed.claim.items()) {
        doubts.serial = doubts.serial.wrapping_add(1);
        doubts.claimed.insert(item, clock.time);
    }
}

pub fn question_crossed_news(
    (clock, tuning): (Res<Clock>, Res<HandsTuning>),
    mut verdicts: MessageReader<Verdict>,
    doubts: Single<&mut Doubts>,
    mut claims: Claims,
) {
    let (doubts, limits) = (doubts.into_inner().into_inner(), &tuning.authority);
    doubts.claimed.retain(|_, then| clock.time - *then < limits.claims_cross_within.0.into());
    for verdict in verdicts.read().filter(|verdict| verdict.concerns(*claims.player)) {
        let named: Vec<_> = match verdict {
            Verdict::Item { record, .. } => vec![record.id],
            Verdict::Rounds { item, .. } | Verdict::Gone { item, .. } => vec![*item],
            Verdict::Truth { records, unknown, .. } => {
                records.iter().map(|it| it.id).chain(unknown.clone()).collect()
            }
            _ => continue,
        };
        if let Verdict::Truth { audit: Some(serial), .. } = *verdict {
            doubts.is_asking = false;
            doubts.items.retain(|item| serial != doubts.serial || !named.contains(item));
        } else {
            doubts.items.extend(named.into_iter().filter(|item| doubts.claimed.contains_key(item)));
        }
    }
    let is_idle =
        doubts.claimed.values().all(|then| clock.time - then > limits.audit_after.0.into());
    if is_idle && !doubts.is_asking && !doubts.items.is_empty() {
        doubts.is_asking = true;
        let items = doubts.items.iter().copied().take(Claim::MOST_AUDITED).collect();
        claims.make(Claim::Audit { items, serial: doubts.serial });
    }
}
