//! Sounds that go on for as long as they are asked for, each frame, and then fade.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;
use parapet_core::{Settings, ease_fraction};

use super::{
    ears::{Heard, SILENT, decibels_of, gain_of},
    library::Library,
    mix::Bed,
};

/// Frames. A sound that has not begun by then found the mixer full, and is asked for anew.
const LATEST_START: u8 = 4;

/// By file, by whether it is muffled, and by what makes it if several things can.
#[derive(Resource, Default)]
pub struct Loops(HashMap<(Arc<str>, bool, Option<Entity>), Voice>);

#[derive(Default)]
pub struct Voice {
    pub pitch: f32,
    pan: f32,
    fade: f32,
    gain: f32,
    wanted_gain: f32,
    is_mono: bool,
    frames_missed: u8,
    playing: Option<Handle<AudioInstance>>,
}

impl Loops {
    pub fn sustain(&mut self, bed: &Bed, heard: Heard, maker: Option<Entity>) -> &mut Voice {
        let voice = self.0.entry((bed.sound.clone(), heard.is_muffled, maker)).or_default();
        (voice.pitch, voice.pan, voice.fade) = (1.0, heard.pan, bed.fade.0);
        voice.wanted_gain = gain_of(heard.decibels);
        voice
    }
}

pub fn fade(
    (time, settings, audio): (Res<Time<Real>>, Res<Settings>, Res<Audio>),
    (mut loops, mut library): (ResMut<Loops>, ResMut<Library>),
    mut instances: ResMut<Assets<AudioInstance>>,
) {
    loops.0.retain(|(file, is_muffled, _), voice| {
        let wanted = std::mem::take(&mut voice.wanted_gain) * settings.volume;
        voice.gain = voice.gain.lerp(wanted, ease_fraction(time.delta_secs(), voice.fade));
        let is_audible = decibels_of(voice.gain.max(wanted)) > SILENT;
        let Some(playing) = &voice.playing else {
            let source = library.take(file, *is_muffled).filter(|_| is_audible);
            voice.playing = source.map(|it| audio.play(it).looped().with_volume(SILENT).handle());
            (voice.gain, voice.is_mono) = (0.0, library.is_mono);
            return voice.playing.is_some();
        };
        let Some(mut instance) = instances.get_mut(playing) else {
            voice.frames_missed += 1;
            return voice.frames_missed < LATEST_START;
        };
        instance.set_decibels(decibels_of(voice.gain), default());
        instance.set_panning(voice.pan, default());
        instance.set_playback_rate(voice.pitch.into(), default());
        let goes_on = is_audible && voice.is_mono == library.is_mono;
        if !goes_on {
            instance.stop(default());
        }
        goes_on
    });
}
