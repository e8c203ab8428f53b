//! The replay viewer's keys, and the options that they toggle.

use bevy::prelude::*;
use parapet_replay::{Playback, Timeline};

/// Seconds that the up and down keys jump by.
const JUMP: f64 = 5.0;

#[derive(Resource, Default)]
pub struct ReplayViewer {
    pub is_flying: bool,
    pub has_trails: bool,
}

pub fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    timeline: Res<Timeline>,
    mut playback: ResMut<Playback>,
    mut options: ResMut<ReplayViewer>,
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
