//! Replaces the level under a running game.

use bevy::prelude::*;
use parapet_city::{Level, LevelSource, NextLevel, spawn_level};
use parapet_core::{
    courier::Party, data::Files, frame::prepare_level, level::LevelExit, schedule::LevelChange,
};
use parapet_net::{Connection, ConnectionEnded, Listener};

pub fn plugin(app: &mut App) {
    app.add_systems(LevelChange, (follow_server, leave_after_fade).chain());
}

fn follow_server(world: &mut World) {
    let next = world.get_resource_mut::<Connection>().and_then(|mut it| it.take_next_level());
    let Some(sent) = next else {
        return;
    };
    let parse =
        |text| LevelSource { file: sent.file.clone(), text }.parse(world.resource::<Files>());
    let text = sent.text().map_err(|error| error.to_string());
    match text.and_then(|text| parse(text).map_err(|error| error.summary())) {
        Ok(level) => go_on_to(world, level),
        Err(error) => {
            _ = world.write_message(ConnectionEnded(format!(
                "the host's level cannot be loaded: {error}"
            )))
        }
    }
}

fn leave_after_fade(world: &mut World) {
    let is_dark = world.get_resource::<LevelExit>().is_some_and(|it| it.fade >= 1.0);
    let Some(NextLevel(level)) = is_dark.then(|| world.remove_resource()).flatten() else {
        return;
    };
    go_on_to(world, level);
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
