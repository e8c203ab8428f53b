//! Where a gun's slide, handle, trigger and selector are drawn.

use bevy::prelude::*;
use parapet_core::{
    avatar::Socket,
    id::PlayerId,
    item::{GunParts, Ownership},
};

use crate::{
    data::HandsTuning,
    state::{
        gun::Gun,
        hands::Hands,
        item::{Rounds, Spec},
    },
};

/// The gun of a partner on another machine is left as they report it.
pub fn show_parts(
    tuning: Res<HandsTuning>,
    couriers: Query<(&PlayerId, &Hands)>,
    mut guns: Query<(Entity, &mut Gun, &Spec, &Ownership, &Rounds, &mut GunParts)>,
) {
    for (&player, hands) in &couriers {
        let action = &tuning.action;
        for (entity, mut gun, spec, ownership, chamber, mut parts) in
            guns.iter_mut().filter(|it| it.1.operator == Some(player))
        {
            if ownership.owner().is_some_and(|owner| owner != player) {
                gun.is_locked = **chamber == 0 && parts.slide > 0.0;
                gun.mode = (parts.selector * (spec.fire_modes.len() - 1) as f32).round() as usize;
                continue;
            }
            let lock = if gun.is_locked { action.locked_at.0 } else { 0.0 };
            let modes = spec.fire_modes.len();
            *parts = GunParts {
                slide: gun.handle.pull.max(lock).max(action.cycle.at(gun.recoil.age)),
                handle: gun.handle.pull,
                trigger: hands
                    .on(entity, Socket::Grip)
                    .map_or(0.0, |side| hands[side].trigger.amount),
                selector: (gun.mode % modes) as f32 / (modes - 1).max(1) as f32,
            };
        }
    }
}
