//! Takes every player along to another level.

use bevy::prelude::*;
use parapet_core::{Clock, LevelRules};

use super::{Listener, guests::Guest};
use crate::{SentLevel, protocol::ToPlayer, wire::Delivery};

/// `replace` clears the world, and fills it with the level that has this file and text.
pub fn change_level(world: &mut World, file: String, text: &str, replace: impl FnOnce(&mut World)) {
    let present: Vec<_> = world.query_filtered::<Entity, With<Guest>>().iter(world).collect();
    let guests: Vec<Guest> =
        present.into_iter().filter_map(|it| world.entity_mut(it).take()).collect();
    replace(world);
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
