//! Opens a ledger from what this machine knows, when its player goes on without the server.

use bevy::prelude::*;
use parapet_core::{
    courier::LocalPlayer,
    id::{Id, LevelIds, PlayerId},
    item::{ItemKind, ItemRecord, Ownership, Reserve},
    level::{Broken, GunPlacement},
    math::Pose,
};

use super::{ledger::Ledger, roster::Roster};
use crate::state::item::Rounds;

pub fn open_ledger(
    mut commands: Commands,
    player: Single<(&PlayerId, &Reserve), With<LocalPlayer>>,
    mut roster: ResMut<Roster>,
    (mut ledger, mut ids): (ResMut<Ledger>, ResMut<LevelIds>),
    mut items: Query<(&Id, &ItemKind, &Pose, &Rounds, &mut Ownership)>,
    placements: Query<Entity, With<GunPlacement>>,
    broken: Query<&Id, With<Broken>>,
) {
    let (me, reserve) = *player;
    (*ledger, *roster) = default();
    // The server went before it had said anything, so the level starts as it would alone.
    if *reserve == Reserve::default() {
        return;
    }
    placements.iter().for_each(|placement| commands.entity(placement).despawn());
    ledger.broken.extend(&broken);
    ledger.reserves.insert(*me, reserve.clone());
    for (&id, kind, &pose, &Rounds(rounds), mut ownership) in &mut items {
        if ownership.owner().is_some_and(|owner| owner != *me) {
            *ownership = Ownership::Loose(*me);
        }
        if *ownership == Ownership::Resting && kind.ammunition_for().is_some() {
            ledger.litter.push((id, *me));
        }
        ids.skip(id);
        ledger
            .items
            .insert(id, ItemRecord { id, kind: kind.clone(), ownership: *ownership, pose, rounds });
    }
}
