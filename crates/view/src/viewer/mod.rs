//! The replay viewer's controls, its free camera and its trails.

mod bar;
mod flying;
mod trails;

use bevy::prelude::*;
use parapet_replay::{Playback, Timeline};

use crate::{Draw, stage::FollowHead};

/// Seconds that the up and down keys jump by.
const JUMP: f64 = 5.0;

/// Needs the view, a [`Playback`] and a [`Timeline`].
pub fn viewer(app: &mut App) {
    app.init_resource::<ViewerOptions>()
        .add_systems(Startup, bar::spawn_bar)
        .add_systems(PreUpdate, (obey_keys, bar::scrub).chain().after(bevy::input::InputSystems))
        .add_systems(
            PostUpdate,
            (flying::fly.after(FollowHead), trails::draw_trails, bar::show_bar).in_set(Draw),
        );
}

#[derive(Resource, Default)]
struct ViewerOptions {
    is_flying: bool,
    has_trails: bool,
}

fn obey_keys(
    keys: Res<ButtonInput<KeyCode>>,
    timeline: Res<Timeline>,
    mut playback: ResMut<Playback>,
    mut options: ResMut<ViewerOptions>,
    mut exit: MessageWriter<AppExit>,
) {
    for &key in keys.get_just_pressed() {
        let now = playback.time;
        playback.is_attended = true;
        match key {
            KeyCode::Space => playback.is_paused ^= true,
            KeyCode::ArrowLeft | KeyCode::ArrowRight => {
                playback.is_paused = true;
                playback.jump_to(
                    timeline.stepped(now, if key == KeyCode::ArrowLeft { -1 } else { 1 }),
                    &timeline,
                );
            }
            KeyCode::ArrowDown => playback.jump_to(now - JUMP, &timeline),
            KeyCode::ArrowUp => playback.jump_to(now + JUMP, &timeline),
            KeyCode::Home => playback.jump_to(0.0, &timeline),
            KeyCode::End => playback.jump_to(f64::MAX, &timeline),
            KeyCode::KeyF => {
                options.is_flying ^= true;
                options.has_trails |= options.is_flying;
            }
            KeyCode::KeyT => options.has_trails ^= true,
            KeyCode::Escape => _ = exit.write(AppExit::Success),
            _ => {}
        }
    }
}
