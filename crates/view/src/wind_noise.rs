//! The rush of air, which rises in volume and pitch with the player's speed.

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;
use parapet_core::Settings;
use parapet_locomotion::Senses;

use crate::{Draw, sound::SILENT};

const LOUDEST: f32 = -6.0;
const PITCH: (f64, f64) = (0.75, 1.35);

/// Needs kira's plugin.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, start_loop).add_systems(PostUpdate, follow_speed.in_set(Draw));
}

#[derive(Resource)]
struct WindLoop(Handle<AudioInstance>);

fn start_loop(mut commands: Commands, server: Res<AssetServer>, audio: Res<Audio>) {
    let playing = audio.play(server.load("sounds/wind.wav")).looped().with_volume(SILENT).handle();
    commands.insert_resource(WindLoop(playing));
}

fn follow_speed(
    senses: Single<&Senses>,
    settings: Res<Settings>,
    wind: Res<WindLoop>,
    mut playing: ResMut<Assets<AudioInstance>>,
) {
    if let Some(mut wind) = playing.get_mut(&wind.0) {
        let decibels = LOUDEST + 20.0 * (senses.wind_noise * settings.volume).log10();
        wind.set_decibels(decibels.max(SILENT), default());
        wind.set_playback_rate(PITCH.0.lerp(PITCH.1, senses.wind_noise.into()), default());
    }
}
