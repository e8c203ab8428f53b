//! Takes every player along to another level.

use bevy::prelude::*;
use parapet_core::{level::LevelRules, time::Clock};

use super::{clients::RemoteClient, listener::Listener};
use crate::{
    protocol::{SentLevel, ToPlayer},
    transport::Delivery,
};

/// Clients between two levels.
#[derive(Resource, Default)]
pub struct InTransit(Vec<RemoteClient>);

pub fn keep_clients(world: &mut World) {
    let present: Vec<_> =
        world.query_filtered::<Entity, With<RemoteClient>>().iter(world).collect();
    let clients = present.into_iter().filter_map(|it| world.entity_mut(it).take()).collect();
    world.insert_resource(InTransit(clients));
}

/// Sends everyone the level that has just been spawned, and puts them at its start.
pub fn announce_level(world: &mut World, file: String, text: &str) {
    let InTransit(clients) = world.remove_resource().unwrap_or_default();
    let (began_at, rules) = (world.resource::<Clock>().time, *world.resource::<LevelRules>());
    let mut listener = world.resource_mut::<Listener>();
    listener.level = SentLevel::new(file, text, listener.level.epoch.wrapping_add(1), began_at);
    for client in &clients {
        listener.endpoint.send(
            client.peer,
            Delivery::Reliable,
            &ToPlayer::Level(listener.level.clone()),
        );
    }
    for client in clients {
        world.spawn(client.in_transit().standing_at(rules.start));
    }
}
