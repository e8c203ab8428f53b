//! Changes the running game: into a server's, and back to solo play.

use bevy::prelude::*;
use parapet_core::{
    Authority, Body, Claimed, Controls, Notice, Origin, Pose, Relocate, Stance, Verdict,
    clear_level, horizontal, settle,
};
use parapet_net::Parted;

use super::in_words;
use crate::{Error, Start, recording::Recorder};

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
            forget_messages(world);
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
    let measured = world.query::<&Stance>().single(world).copied().unwrap_or_default();
    clear_level(world);
    forget_messages(world);
    start.populate(world, level);
    // Wherever they stand in their room, they start on the spot and face the way that it does.
    let head = world.resource::<Controls>().head;
    let in_room = Pose::new(horizontal(head.pos), Quat::from_rotation_y(head.yaw()));
    if let Ok((body, mut origin, mut stance)) =
        world.query::<(&Body, &mut Origin, &mut Stance)>().single_mut(world)
    {
        **origin = **origin * in_room.inverse();
        (stance.build, stance.lift) = (measured.build, measured.lift);
        let feet = body.feet;
        world.write_message(Relocate(feet));
    }
    settle(world);
    Ok(())
}

/// They belong to the game that has ended, and systems that were idle in it have yet to read them.
fn forget_messages(world: &mut World) {
    world.resource_mut::<Messages<Claimed>>().clear();
    world.resource_mut::<Messages<Verdict>>().clear();
}
