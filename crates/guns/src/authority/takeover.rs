//! Opens a ledger from what this machine knows, when its player goes on without the server.

use bevy::prelude::*;
use parapet_core::{
    Custody, GunPlacement, Id, ItemKind, ItemRecord, PlayerId, Pose, Reserve, WorldMint,
};

use super::Ledger;
use crate::Rounds;

pub fn take_over(world: &mut World) {
    world.run_system_cached(open_ledger).ok();
}

fn open_ledger(
    mut commands: Commands,
    (me, reserve): (Res<PlayerId>, Single<&Reserve>),
    (mut ledger, mut ids): (ResMut<Ledger>, ResMut<WorldMint>),
    mut items: Query<(&Id, &ItemKind, &Pose, &Rounds, &mut Custody)>,
    placements: Query<Entity, With<GunPlacement>>,
) {
    *ledger = Ledger::default();
    // The server went before it had said anything, so the level starts as it would alone.
    if **reserve == Reserve::default() {
        return;
    }
    placements.iter().for_each(|placement| commands.entity(placement).despawn());
    ledger.reserves.insert(*me, reserve.clone());
    for (&id, kind, &pose, &Rounds(rounds), mut custody) in &mut items {
        if custody.owner().is_some_and(|owner| owner != *me) {
            *custody = Custody::Loose(*me);
        }
        if *custody == Custody::Resting && kind.ammunition_for().is_some() {
            ledger.litter.push((id, *me));
        }
        ids.skip(id);
        ledger
            .items
            .insert(id, ItemRecord { id, kind: kind.clone(), custody: *custody, pose, rounds });
    }
}
