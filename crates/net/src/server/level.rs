//! Takes every player along to another level.

use bevy::prelude::*;
use parapet_core::{level::LevelRules, time::Clock};

use super::{Listener, guests::Guest};
use crate::{
    protocol::{SentLevel, ToPlayer},
    wire::Delivery,
};

/// Guests between two levels.
#[derive(Resource, Default)]
pub struct InTransit(Vec<Guest>);

pub fn keep_guests(world: &mut World) {
    let present: Vec<_> = world.query_filtered::<Entity, With<Guest>>().iter(world).collect();
    let guests = present.into_iter().filter_map(|it| world.entity_mut(it).take()).collect();
    world.insert_resource(InTransit(guests));
}

/// Sends everyone the level that has just been spawned, and puts them at its start.
pub fn announce_level(world: &mut World, file: String, text: &str) {
    let InTransit(guests) = world.remove_resource().unwrap_or_default();
    let (began_at, rules) = (world.resource::<Clock>().time, *world.resource::<LevelRules>());
    let mut listener = world.resource_mut::<Listener>();
    listener.level = SentLevel::new(file, text, listener.level.leg.wrapping_add(1), began_at);
    for guest in &guests {
        listener.wire.send(
            guest.peer,
            Delivery::Reliable,
            &ToPlayer::Level(listener.level.clone()),
        );
    }
    for guest in guests {
        world.spawn(guest.in_transit().standing_at(rules.start));
    }
}
