//! The gameplay plugins, for each role that a process can play.

use bevy::prelude::*;
use parapet_core::{
    frame::prepare_level,
    notice::{Notice, as_sentence},
    schedule::{Authority, TakeOver},
};
use parapet_net::ConnectionEnded;
use parapet_storage::log;

use crate::{level_change, transforms};

/// Every process has these. The authority's systems run only while it has [`Authority`].
pub fn shared_and_authority(app: &mut App) {
    app.add_plugins((
        parapet_core::shared,
        parapet_city::shared,
        parapet_body::shared,
        parapet_guns::shared,
        parapet_combat::shared,
        parapet_guards::shared,
        parapet_mechanisms::shared,
        parapet_security::shared,
        parapet_team::shared,
        parapet_mission::shared,
        level_change::plugin,
    ))
    .add_plugins((
        parapet_guns::authority,
        parapet_combat::authority,
        parapet_guards::authority,
        parapet_mechanisms::authority,
        parapet_security::authority,
        parapet_team::authority,
        parapet_mission::authority,
        parapet_city::authority,
    ))
    .add_systems(Last, print_notices)
    .add_systems(PostStartup, prepare_level);
}

/// For solo play and for a client alike, since either can become the other.
pub fn player(app: &mut App) {
    app.add_plugins((
        parapet_menu::player,
        parapet_body::player,
        parapet_locomotion::player,
        parapet_guns::player,
        parapet_guns::solo,
        parapet_combat::player,
        parapet_guards::player,
        parapet_mechanisms::player,
        parapet_security::player,
        parapet_team::player,
        parapet_mission::player,
        parapet_city::player,
        parapet_net::client,
        parapet_replay::player,
        transforms::plugin,
    ))
    .add_systems(Last, go_on_alone.before(print_notices));
}

/// When the connection ends, play goes on from where it is.
fn go_on_alone(
    mut commands: Commands,
    mut partings: MessageReader<ConnectionEnded>,
    mut notices: MessageWriter<Notice>,
) {
    if let Some(ConnectionEnded(why)) = partings.read().last() {
        notices.write(Notice(format!("{} You are playing solo.", as_sentence(why))));
        commands.run_schedule(TakeOver);
        commands.insert_resource(Authority);
    }
}

fn print_notices(mut notices: MessageReader<Notice>) {
    for Notice(text) in notices.read() {
        log::say(text);
    }
}
