//! The replay viewer's controls, its free camera and its trails.

mod free_camera;
mod keys;
mod seek_bar;
mod trails;

use bevy::prelude::*;
use parapet_graphics::{AimViewCone, Draw, FollowHead};

use keys::ReplayViewer;

/// Needs the interface, a [`Playback`] and a [`Timeline`].
pub fn replay_viewer(app: &mut App) {
    app.init_resource::<ReplayViewer>()
        .add_systems(Startup, seek_bar::spawn_bar)
        .add_systems(
            PreUpdate,
            (keys::read_keys, seek_bar::scrub).chain().after(bevy::input::InputSystems),
        )
        .add_systems(
            PostUpdate,
            (
                free_camera::fly.after(FollowHead).before(AimViewCone),
                trails::draw_trails,
                seek_bar::show_bar,
            )
                .in_set(Draw),
        );
}
