//! Replaces the level under a running game.

use bevy::prelude::*;
use parapet_city::{Level, LevelBuild, LevelSource, NextLevel, spawn_level};
use parapet_core::{
    courier::Party,
    data::{DataError, Files},
    frame::prepare_level,
    level::{LevelExit, Loading},
    schedule::LevelChange,
};
use parapet_net::{Connection, ConnectionEnded, Listener};

pub fn plugin(app: &mut App) {
    app.add_systems(LevelChange, (follow_server, leave_after_fade).chain());
}

fn follow_server(world: &mut World, mut build: Local<Option<LevelBuild>>) {
    let Some(sent) = world.get_resource::<Connection>().and_then(Connection::next_level) else {
        *build = None;
        return;
    };
    build.get_or_insert_with(|| {
        let sent = sent.clone();
        LevelBuild::start(world.resource::<Files>(), move |_| {
            let text = sent.text().map_err(|why| DataError::new(&sent.file, why))?;
            Ok(LevelSource { file: sent.file, text })
        })
    });
    // With no view, nothing is gained by coming back in another frame.
    let has_view = world.contains_resource::<Loading>();
    let Some(built) = build.take_if(|it| it.is_done() || !has_view).map(LevelBuild::finish) else {
        return;
    };
    world.resource_mut::<Connection>().enter_next_level();
    match built.map_err(|error| error.summary()) {
        Ok(level) => go_on_to(world, level),
        Err(why) => {
            _ = world
                .write_message(ConnectionEnded(format!("the host's level cannot be loaded: {why}")))
        }
    }
}

fn leave_after_fade(world: &mut World) {
    let is_dark = world.get_resource::<LevelExit>().is_some_and(|it| it.fade >= 1.0);
    if let Some(NextLevel(level)) = is_dark.then(|| world.remove_resource()).flatten() {
        go_on_to(world, level);
    }
}

fn go_on_to(world: &mut World, level: Level) {
    let LevelSource { file, text } = level.source.without_folders();
    let party = Party::leave_level(world);
    spawn_level(world, level);
    party.enter_level(world);
    if world.contains_resource::<Listener>() {
        parapet_net::announce_level(world, file, &text);
    }
    prepare_level(world);
}
