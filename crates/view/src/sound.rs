//! Plays the game's sounds, placed from the head.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;
use cpal::traits::{DeviceTrait, HostTrait};
use parapet_core::{Avatar, Files, LocalPlayer, Notice, Pose, Settings, Sound};

use crate::Draw;

pub const SILENT: f32 = -70.0;
/// Metres within which a sound is at full volume.
const NEAR: f32 = 1.5;
/// Gentler than the 20 of open air, so that a hit at 50 m is still heard.
const DECIBELS_PER_TENFOLD_DISTANCE: f32 = 14.0;
const WIDEST_PAN: f32 = 0.8;
/// So that no two repeats are the same.
const PITCH: std::ops::Range<f64> = 0.96..1.04;

pub fn plugin(app: &mut App) {
    let device = cpal::default_host().default_output_device();
    if device.is_some_and(|device| device.default_output_config().is_ok()) {
        app.add_plugins((AudioPlugin, crate::wind_noise::plugin, crate::hum::plugin))
            .add_systems(Startup, load_sounds)
            .add_systems(PostUpdate, play_sounds.in_set(Draw));
    } else {
        // With no device, kira's queue of sounds would only ever grow.
        app.world_mut()
            .write_message(Notice("There is no sound device, so the game is silent.".into()));
    }
}

/// A sound as it reaches the head.
pub struct Heard {
    pub decibels: f32,
    pub pan: f32,
}

impl Heard {
    pub fn of(source: Vec3, decibels: f32, head: Pose, settings: &Settings) -> Self {
        let heard_at = Pose::at(source).within(head).pos;
        let distance = heard_at.length().max(NEAR);
        let loss = DECIBELS_PER_TENFOLD_DISTANCE * (distance / NEAR).log10();
        let decibels = (decibels - loss).min(0.0) + 20.0 * settings.volume.log10();
        Self { decibels: decibels.max(SILENT), pan: WIDEST_PAN * heard_at.x / distance }
    }
}

#[derive(Resource)]
struct Sounds(HashMap<String, Handle<AudioSource>>);

fn load_sounds(mut commands: Commands, files: Res<Files>, server: Res<AssetServer>) {
    let paths =
        files.iter().map(|(path, _)| path.to_owned()).filter(|path| path.starts_with("sounds/"));
    commands.insert_resource(Sounds(paths.map(|path| (path.clone(), server.load(path))).collect()));
}

fn play_sounds(
    mut requests: MessageReader<Sound>,
    (sounds, loaded): (Res<Sounds>, Res<Assets<AudioSource>>),
    settings: Res<Settings>,
    audio: Res<Audio>,
    listener: Single<&Avatar, With<LocalPlayer>>,
) {
    for sound in requests.read().filter(|_| settings.volume > 0.0) {
        // kira would hold every later sound back behind one that has not loaded.
        let Some(source) = sounds.0.get(&*sound.file).filter(|source| loaded.contains(*source))
        else {
            continue;
        };
        let heard = Heard::of(sound.pos, sound.decibels, listener.head, &settings);
        audio
            .play(source.clone())
            .with_volume(heard.decibels)
            .with_panning(heard.pan)
            .with_playback_rate(rand::random_range(PITCH));
    }
}
