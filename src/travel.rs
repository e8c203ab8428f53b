//! Replaces the level under a running game.

use bevy::prelude::*;
use parapet_city::{Destination, Level, LevelSource, spawn_level};
use parapet_core::{
    Arrive, Body, Claimed, Controls, Departure, Files, Origin, PlayerId, Relocate, Seat, Stance,
    Verdict, clear_level, settle, spawn_local_player,
};
use parapet_net::{Connection, Listener, Parted};

pub fn plugin(app: &mut App) {
    app.add_systems(Arrive, (follow_server, lead_the_way).chain());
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
            _ = world.write_message(Parted(format!("the host's level cannot be loaded: {error}")))
        }
    }
}

fn lead_the_way(world: &mut World) {
    let is_dark = world.get_resource::<Departure>().is_some_and(|it| it.fade >= 1.0);
    let Some(Destination(level)) = is_dark.then(|| world.remove_resource()).flatten() else {
        return;
    };
    if !world.contains_resource::<Listener>() {
        return go_on_to(world, level);
    }
    let LevelSource { file, text } = level.source.without_folders();
    parapet_guns::pack_for_next_level(world);
    parapet_net::change_level(world, file, &text, |world| {
        clear(world);
        spawn_level(world, level);
    });
    settle(world);
}

fn go_on_to(world: &mut World, level: Level) {
    let (player, seat) = (*world.resource::<PlayerId>(), *world.resource::<Seat>());
    parapet_guns::pack_for_next_level(world);
    move_player(world, |world| {
        spawn_level(world, level);
        spawn_local_player(world, player, seat);
    });
}

/// `populate` fills the emptied world. The player arrives at its start, behind a fade.
pub fn move_player(world: &mut World, populate: impl FnOnce(&mut World)) {
    let measured = world.query::<&Stance>().single(world).copied().unwrap_or_default();
    clear(world);
    populate(world);
    // Wherever they stand in their room, they start on the spot and face the way that it does.
    let in_room = world.resource::<Controls>().head.level();
    if let Ok((body, mut origin, mut stance)) =
        world.query::<(&Body, &mut Origin, &mut Stance)>().single_mut(world)
    {
        **origin = **origin * in_room.inverse();
        stance.lift = measured.lift;
        let feet = body.feet;
        world.write_message(Relocate(feet));
    }
    settle(world);
}

fn clear(world: &mut World) {
    clear_level(world);
    forget_game(world);
}

/// These belong to the game that has ended, and systems that were idle in it have yet to read them.
pub fn forget_game(world: &mut World) {
    world.resource_mut::<Messages<Claimed>>().clear();
    world.resource_mut::<Messages<Verdict>>().clear();
    world.remove_resource::<Departure>();
    world.remove_resource::<Destination>();
}
