//! Puts couriers in a level.

use bevy::prelude::*;

use super::{
    body::{Body, Origin, SafeRoof, SpawnSlot},
    query::{Courier, CourierIndex, LocalPlayer},
};
use crate::{
    avatar::{Avatar, DisplayName},
    id::{Id, IdAllocator, PlayerId},
    input::Controls,
    level::LevelRules,
    schedule::Authority,
    settings::Settings,
};

/// In one app.
pub const MOST_COURIERS: usize = 64;

/// Puts the person at this machine at the level's start.
pub fn spawn_local_player(
    world: &mut World,
    player: PlayerId,
    slot: SpawnSlot,
    settings: Settings,
) {
    spawn_courier(world, player, slot, true).insert(settings);
}

/// Why that courier cannot be added to this game, if they cannot.
pub fn check_new_courier(world: &World, player: PlayerId) -> Result<(), String> {
    let index = world.resource::<CourierIndex>();
    if !world.contains_resource::<Authority>() || index.local().is_none() {
        Err("couriers can be added in solo play only".into())
    } else if player < PlayerId::FIRST {
        Err("players count from 1".into())
    } else if index.contains(player) {
        Err(format!("there is a player {} already", player.0))
    } else if index.iter().len() >= MOST_COURIERS {
        Err(format!("over the limit of {MOST_COURIERS} couriers"))
    } else {
        Ok(())
    }
}

pub(crate) fn add_courier(world: &mut World, player: PlayerId) -> Result<(), String> {
    check_new_courier(world, player)?;
    let slot = world.resource::<CourierIndex>().iter().len() as u8 % SpawnSlot::COUNT;
    spawn_courier(world, player, SpawnSlot(slot), false);
    Ok(())
}

/// At the last checkpoint, which in a new level is its start.
pub(super) fn spawn_courier(
    world: &mut World,
    player: PlayerId,
    slot: SpawnSlot,
    is_local: bool,
) -> EntityWorldMut<'_> {
    let start = slot.beside(world.resource::<LevelRules>().checkpoint);
    let (feet, heading) = (start.pos, start.yaw());
    let mut ids = IdAllocator::for_player(player);
    // A partner who had this number may have left things behind.
    world.query::<&Id>().iter(world).for_each(|&taken| ids.skip(taken));
    let courier = (
        Courier,
        (player, Id::from(player), ids, slot),
        Origin(start),
        Body { feet, heading, ..default() },
        Avatar { feet, heading, head: start * Controls::default().head, ..default() },
        SafeRoof { feet, glide_power: 1.0 },
    );
    let entity = match is_local {
        true => world.spawn((courier, LocalPlayer)).id(),
        false => world.spawn((courier, DisplayName::default())).id(),
    };
    world.resource_mut::<CourierIndex>().insert(player, entity, is_local);
    world.entity_mut(entity)
}
