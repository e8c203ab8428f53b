//! Every sound in memory: each of its variants, as made, as heard through a wall, and in mono.

use std::{collections::HashMap, f32::consts::TAU};

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;
use parapet_core::{courier::LocalSettings, data::Files, level::Loading};

/// Samples that are filtered, after which the rest wait for another frame.
const MOST_IN_FRAME: usize = 500_000;

/// Hertz, for each of two filters in turn.
const CUTOFF: f32 = 900.0;
/// Samples a second that are enough for what the filters leave.
const MUFFLED_RATE: u32 = 8000;

/// By the path of a sound's first variant. `name.2.wav` is another variant of `name.wav`.
#[derive(Resource)]
pub struct SoundLibrary {
    sounds: HashMap<String, Variants>,
    pub is_mono: bool,
}

#[derive(Default)]
struct Variants {
    all: Vec<Variant>,
    latest: usize,
}

struct Variant {
    file: Handle<AudioSource>,
    /// Clear and muffled. None until the file has loaded.
    sounds: Option<[StaticSoundData; 2]>,
    /// None until the player asks for it.
    mono: Option<StaticSoundData>,
}

impl SoundLibrary {
    /// Never the same variant twice running. None for a sound that has not loaded.
    pub fn pick(&mut self, file: &str, is_muffled: bool) -> Option<StaticSoundData> {
        let Variants { all, latest } = self.sounds.get_mut(file)?;
        *latest = (*latest + rand::random_range(1..all.len().max(2))) % all.len();
        let variant = &all[*latest];
        let [clear, muffled] = variant.sounds.as_ref()?;
        let clear = variant.mono.as_ref().filter(|_| self.is_mono).unwrap_or(clear);
        Some(if is_muffled { muffled } else { clear }.clone())
    }
}

pub fn load(mut commands: Commands, files: Res<Files>, server: Res<AssetServer>) {
    let mut library = HashMap::<_, Variants>::new();
    for (path, _) in files.iter().filter(|(path, _)| files.sound(path).is_ok()) {
        let name = match path.split('.').collect::<Vec<_>>()[..] {
            [name, nth, extension] if nth.parse::<u8>().is_ok() => format!("{name}.{extension}"),
            _ => path.into(),
        };
        let variant = Variant { file: server.load(path.to_owned()), sounds: None, mono: None };
        library.entry(name).or_default().all.push(variant);
    }
    commands.insert_resource(SoundLibrary { sounds: library, is_mono: false });
}

/// A filtered copy of each sound costs less in play than a filter on each voice.
pub fn filter(
    (settings, sources): (LocalSettings, Res<Assets<AudioSource>>),
    mut library: ResMut<SoundLibrary>,
    (server, mut loading): (Res<AssetServer>, ResMut<Loading>),
) {
    library.is_mono = settings.mono;
    let mut samples = 0;
    for variant in library.sounds.values_mut().flat_map(|variants| &mut variants.all) {
        if variant.sounds.is_none() && samples > MOST_IN_FRAME {
            loading.wait();
        } else if variant.sounds.is_none() {
            samples += sources.get(&variant.file).map_or(0, |it| it.sound.frames.len());
            variant.sounds =
                sources.get(&variant.file).map(|it| [it.sound.clone(), low_passed(&it.sound)]);
            if server.load_state(&variant.file).is_loading() {
                loading.wait();
            }
        }
        if variant.mono.is_none() && settings.mono {
            variant.mono = variant.sounds.as_ref().map(|[clear, _]| mixed_down(clear));
        }
    }
}

fn mixed_down(sound: &StaticSoundData) -> StaticSoundData {
    StaticSoundData {
        frames: sound.frames.iter().map(|it| it.as_mono()).collect(),
        ..sound.clone()
    }
}

fn low_passed(sound: &StaticSoundData) -> StaticSoundData {
    let stride = (sound.sample_rate / MUFFLED_RATE).max(1);
    let sample_rate = sound.sample_rate / stride;
    let share = 1.0 - (-TAU * CUTOFF / sample_rate as f32).exp();
    let (mut once, mut twice) = (Frame::ZERO, Frame::ZERO);
    let frames = sound.frames.chunks(stride as usize).map(|chunk| {
        let mean = chunk.iter().fold(Frame::ZERO, |sum, &it| sum + it) / chunk.len() as f32;
        once += (mean - once) * share;
        twice += (once - twice) * share;
        twice.as_mono()
    });
    StaticSoundData { sample_rate, frames: frames.collect(), ..sound.clone() }
}
