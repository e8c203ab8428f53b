//! Sounds that go on for as long as they are asked for, each frame, and then fade.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use kira::sound::static_sound::StaticSoundHandle;
use parapet_core::{courier::LocalSettings, time::ease_fraction};

use crate::{
    library::SoundLibrary,
    listener::{SILENT, SpatialMix, decibels_of, gain_of},
    mix::LoopSpec,
    mixer::Mixer,
};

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
    playing: Option<StaticSoundHandle>,
}

impl Loops {
    pub fn sustain(
        &mut self,
        spec: &LoopSpec,
        heard: SpatialMix,
        maker: Option<Entity>,
    ) -> &mut Voice {
        let voice = self.0.entry((spec.sound.clone(), heard.is_muffled, maker)).or_default();
        (voice.pitch, voice.pan, voice.fade) = (1.0, heard.pan, spec.fade.0);
        voice.wanted_gain = gain_of(heard.decibels);
        voice
    }
}

pub fn fade(
    (time, settings): (Res<Time<Real>>, LocalSettings),
    (mut loops, mut library): (ResMut<Loops>, ResMut<SoundLibrary>),
    mut mixer: ResMut<Mixer>,
) {
    loops.0.retain(|(file, is_muffled, _), voice| {
        let wanted = std::mem::take(&mut voice.wanted_gain) * settings.volume;
        voice.gain = voice.gain.lerp(wanted, ease_fraction(time.delta_secs(), voice.fade));
        let is_audible = decibels_of(voice.gain.max(wanted)) > SILENT;
        let Some(instance) = &mut voice.playing else {
            // One that finds the mixer full is asked for again in the next frame.
            let sound = library.pick(file, *is_muffled).filter(|_| is_audible);
            voice.playing = sound.and_then(|it| mixer.play(it.loop_region(..).volume(SILENT)).ok());
            (voice.gain, voice.is_mono) = (0.0, library.is_mono);
            return voice.playing.is_some();
        };
        instance.set_volume(decibels_of(voice.gain), default());
        instance.set_panning(voice.pan, default());
        instance.set_playback_rate(f64::from(voice.pitch), default());
        let goes_on = is_audible && voice.is_mono == library.is_mono;
        if !goes_on {
            instance.stop(default());
        }
        goes_on
    });
}
