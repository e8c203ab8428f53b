//! A player's end. It does nothing until there is a [`Connection`].

mod connection;
mod guard_feed;
mod guards;
mod interpolation;
mod join;
mod partners;
mod receive;
mod reported;
mod send;

use std::thread;

use bevy::prelude::*;
use parapet_core::{
    level::LevelDownload,
    schedule::{FrameDone, TakeOver},
    time::Clock,
};

use partners::Partner;

pub use connection::{Connection, ConnectionEnded};
pub use join::Identity;

pub fn client(app: &mut App) {
    let is_connected = resource_exists::<Connection>;
    app.add_message::<ConnectionEnded>()
        .add_systems(
            PreUpdate,
            (receive::receive, partners::draw_partners, guards::draw_guards)
                .chain()
                .run_if(is_connected),
        )
        .add_systems(TakeOver, leave)
        .add_systems(FrameDone, send::send.run_if(is_connected));
}

/// Closes the connection, and takes the other players away.
fn leave(world: &mut World) {
    // Disconnecting takes a few frames, which a headset must not wait for.
    if let Some(connection) = world.remove_resource::<Connection>() {
        thread::spawn(move || drop(connection));
    }
    world.remove_resource::<LevelDownload>();
    world.resource_mut::<Clock>().server_time_drawn = None;
    for partner in world.query_filtered::<Entity, With<Partner>>().iter(world).collect::<Vec<_>>() {
        world.despawn(partner);
    }
}

#[cfg(test)]
mod tests;
