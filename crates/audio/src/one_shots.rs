//! Plays the sounds that the game asks for, each a little unlike the last.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;
use kira::sound::{PlaybackState, static_sound::StaticSoundHandle};
use parapet_city::Blocks;
use parapet_core::level::Weather;
use parapet_core::{
    avatar::{Avatar, Mass},
    courier::LocalSettings,
    feedback::Sound,
};

use crate::{
    library::SoundLibrary,
    listener::{AudioListener, SILENT, decibels_of},
    mix::MixTuning,
    mixer::Mixer,
};

/// Of these sounds. A full mixer refuses the newest, which may be the player's own shot.
pub const MOST_AT_ONCE: usize = 96;

/// From the oldest.
#[derive(Resource, Default)]
pub struct OneShots(VecDeque<StaticSoundHandle>);

pub fn play(
    mut requests: MessageReader<Sound>,
    (settings, weather, mut mixer): (LocalSettings, Res<Weather>, ResMut<Mixer>),
    (mut library, mut playing): (ResMut<SoundLibrary>, ResMut<OneShots>),
    listener: AudioListener,
    blocks: Blocks,
    players: Query<&Avatar>,
) {
    let mix = &*listener.mix;
    let wander = |most: f32| most * rand::random_range(-1.0..1.0);
    for sound in requests.read() {
        let heard = listener.hear(sound.pos, sound.decibels + wander(mix.volume_wander.0));
        let decibels = heard.decibels + decibels_of(settings.volume);
        let file = on_surface(sound, mix, &blocks).unwrap_or(&sound.file);
        let is_wet = |_: &_| {
            *weather == Weather::RainyNight
                && !listener.is_under_roof(sound.pos + Vec3::Y * mix.surface_reach.0)
        };
        let file = mix.in_rain.get(file).filter(is_wet).unwrap_or(file);
        let Some(source) = library.pick(file, heard.is_muffled).filter(|_| decibels > SILENT)
        else {
            continue;
        };
        let pitch = pitch_by_mass(sound, mix, &players) * (1.0 + wander(mix.pitch_wander.0));
        let sound = source.volume(decibels).panning(heard.pan).playback_rate(f64::from(pitch));
        playing.0.extend(mixer.play(sound).inspect_err(|why| debug!("{file}: {why}")).ok());
    }
}

/// Cuts short the oldest, which have mostly died away.
pub fn stop_oldest(mut playing: ResMut<OneShots>) {
    playing.0.retain(|sound| sound.state() != PlaybackState::Stopped);
    let excess = playing.0.len().saturating_sub(MOST_AT_ONCE);
    playing.0.drain(..excess).for_each(|mut oldest| oldest.stop(default()));
}

fn on_surface<'a>(sound: &Sound, mix: &'a MixTuning, blocks: &Blocks) -> Option<&'a Arc<str>> {
    mix.by_surface.get(&sound.file)?.get(&blocks.surface_near(sound.pos, mix.surface_reach.0)?)
}

fn pitch_by_mass(sound: &Sound, mix: &MixTuning, players: &Query<&Avatar>) -> f32 {
    if sound.file != mix.footstep {
        return 1.0;
    }
    let far = |player: &Avatar| player.feet.distance(sound.pos);
    let walker = players.iter().min_by(|a, b| far(a).total_cmp(&far(b)));
    match walker.map(|it| it.moves.mass) {
        Some(Mass::Light) => mix.light_pitch.0,
        Some(Mass::Heavy) => mix.heavy_pitch.0,
        Some(Mass::Default) | None => 1.0,
    }
}
