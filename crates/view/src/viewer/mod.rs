//! The replay viewer's controls, its free camera and its trails.

mod bar;
mod flying;
mod trails;

use bevy::prelude::*;
use parapet_film::Film;

use crate::{Draw, stage::FollowHead};

/// Seconds that the up and down keys jump by.
const JUMP: f64 = 5.0;

/// Needs the view, and a [`Film`].
pub fn viewer(app: &mut App) {
    app.init_resource::<Playback>()
        .add_systems(Startup, bar::spawn_bar)
        .add_systems(PreUpdate, (obey_keys, bar::scrub).chain().after(bevy::input::InputSystems))
        .add_systems(
            PostUpdate,
            (flying::fly.after(FollowHead), trails::draw_trails, bar::show_bar).in_set(Draw),
        );
}

/// What the person watching has asked for.
#[derive(Resource, Default)]
pub struct Playback {
    /// Seconds of the recording's game time.
    pub time: f64,
    pub is_paused: bool,
    /// Whether the time has been moved by hand.
    pub has_jumped: bool,
    /// Whether any key or button has been pressed.
    pub is_attended: bool,
    is_flying: bool,
    has_trails: bool,
}

impl Playback {
    fn jump_to(&mut self, time: f64, film: &Film) {
        if !film.is_empty() {
            (self.time, self.has_jumped) = (time.clamp(film.span().0, film.span().1), true);
        }
    }
}

fn obey_keys(
    keys: Res<ButtonInput<KeyCode>>,
    film: Res<Film>,
    mut playback: ResMut<Playback>,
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
                    film.stepped(now, if key == KeyCode::ArrowLeft { -1 } else { 1 }),
                    &film,
                );
            }
            KeyCode::ArrowDown => playback.jump_to(now - JUMP, &film),
            KeyCode::ArrowUp => playback.jump_to(now + JUMP, &film),
            KeyCode::Home => playback.jump_to(0.0, &film),
            KeyCode::End => playback.jump_to(f64::MAX, &film),
            KeyCode::KeyF => {
                playback.is_flying ^= true;
                playback.has_trails |= playback.is_flying;
            }
            KeyCode::KeyT => playback.has_trails ^= true,
            KeyCode::Escape => _ = exit.write(AppExit::Success),
            _ => {}
        }
    }
}
