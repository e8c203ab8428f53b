//! Changes the running game: into a server's, and back to solo play.

use bevy::prelude::*;
use parapet_core::{Authority, Notice};
use parapet_net::Parted;

use super::in_words;
use crate::{Error, Start, recording::Recorder, travel};

/// When the connection ends, play goes on from where it is.
pub fn falling_back(app: &mut App) {
    app.add_systems(PostUpdate, go_on_alone);
}

pub(super) fn go_on_alone(
    mut commands: Commands,
    mut partings: MessageReader<Parted>,
    mut notices: MessageWriter<Notice>,
) {
    if let Some(Parted(why)) = partings.read().last() {
        notices.write(Notice(format!("{} You are playing solo.", in_words(why))));
        commands.queue(|world: &mut World| {
            parapet_net::leave(world);
            travel::forget_game(world);
            parapet_guns::take_over(world);
            world.insert_resource(Authority);
        });
    }
}

/// Puts the player at the start of a server's level, behind a fade. After an error nothing has changed.
pub fn enter(world: &mut World, start: Start) -> Result<(), Error> {
    let level = start.level.parse(&start.files)?;
    if world.remove_resource::<Recorder>().is_some() {
        world.write_message(Notice(
            "The recording has ended, since only solo play is recorded.".into(),
        ));
    }
    travel::move_player(world, |world| start.populate(world, level));
    Ok(())
}
