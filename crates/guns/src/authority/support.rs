//! Looks after resting items when what they lie on moves or goes.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::{Avatar, Stalled},
    id::Id,
    item::{ItemRecord, Ownership},
    level::PlacedThings,
    physics::{CargoMoved, SupportLost},
};

use super::ledger::Ledger;
use crate::data::{ThingTuning, Things};

pub fn move_cargo(
    mut moves: MessageReader<CargoMoved>,
    placed: Res<PlacedThings>,
    mut ledger: ResMut<Ledger>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for &CargoMoved { space, travel, has_stopped } in moves.read() {
        let near = placed.near(space.pose.pos, space.half_size.length()).into_iter();
        near.filter(|it| space.contains(it.record.pose.pos)).for_each(|it| ledger.wake(&it.record));
        let is_aboard = |it: &&mut ItemRecord| {
            it.ownership == Ownership::Resting && space.contains(it.pose.pos)
        };
        for record in ledger.items.values_mut().filter(is_aboard) {
            record.pose.pos += travel;
            verdicts.write_batch(
                has_stopped.then(|| Verdict::Item { by: None, record: record.clone() }),
            );
        }
    }
}

/// The nearest player simulates each, as if they had dropped it.
pub fn drop_unsupported(
    mut losses: MessageReader<SupportLost>,
    (tuning, things, placed): (Res<ThingTuning>, Res<Things>, Res<PlacedThings>),
    players: Query<(&Id, &Avatar), Without<Stalled>>,
    mut ledger: ResMut<Ledger>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for solid in losses.read() {
        let is_on_it = |record: &ItemRecord| {
            let thing = record.kind.thing_name().and_then(|name| things.get(name));
            let (centre, radius) = tuning.ball(record.pose, thing);
            record.ownership == Ownership::Resting && solid.distance_to(centre) < radius
        };
        let near = placed.near(solid.pose.pos, solid.half_size.length() + things.largest);
        near.iter().filter(|it| is_on_it(&it.record)).for_each(|it| ledger.wake(&it.record));
        let Ledger { items, litter, .. } = &mut *ledger;
        for record in items.values_mut().filter(|it| is_on_it(it)) {
            let distance = |avatar: &Avatar| avatar.feet.distance(record.pose.pos);
            let players = players.iter().sort::<&Id>();
            if let Some((id, _)) = players.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))) {
                record.ownership = Ownership::Loose(id.maker());
                litter.retain(|it| it.0 != record.id);
                verdicts.write(Verdict::Item { by: None, record: record.clone() });
            }
        }
    }
}
