//! Turns cues into sounds and haptic pulses, by a table, and lets partners overhear them.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::Deserialize;
use strum::VariantArray;

use crate::{
    authority::{Claim, Claimed, Verdict},
    courier::LocalPlayer,
    cue::{Cue, CueKind},
    data::{DataError, Files, Tuning, TuningApp},
    id::PlayerId,
    math::{Side, Sided},
    schedule::{PlayerUpdate, Stage},
    settings::Settings,
    units::{Decibels, Fraction, Seconds},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Cue>()
        .add_message::<Sound>()
        .add_message::<Pulse>()
        .add_tuning::<CueTable>()
        .add_systems(PlayerUpdate, relay_cues.in_set(Stage::RelayCues))
        .add_systems(PlayerUpdate, (play_cues, play_overheard).chain().in_set(Stage::Feedback));
}

#[derive(Message, Clone, Debug)]
pub struct Sound {
    pub file: Arc<str>,
    pub pos: Vec3,
    pub decibels: f32,
}

#[derive(Message, Clone, Copy, Debug)]
pub struct Pulse {
    pub hand: Side,
    pub strength: f32,
    pub seconds: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feedback {
    pub sound: Arc<str>,
    pub volume: Decibels,
    /// Strength and length.
    pub pulse: (Fraction, Seconds),
    /// Whether other players hear it when this player causes it.
    #[serde(default)]
    pub overheard: bool,
}

#[derive(Resource, Debug)]
struct CueTable(BTreeMap<CueKind, Feedback>);

impl Tuning for CueTable {
    fn load(files: &Files) -> Result<Self, DataError> {
        const PATH: &str = "tuning/cues.ron";
        let table: BTreeMap<CueKind, Feedback> = files.ron(PATH)?;
        for kind in CueKind::VARIANTS {
            let missing = || DataError::new(PATH, format!("has no entry for {kind:?}"));
            let sound = &table.get(kind).ok_or_else(missing)?.sound;
            files.sound_named_in(PATH, sound)?;
        }
        Ok(Self(table))
    }
}

/// Writes sounds and pulses for the local player. On a server it does nothing.
#[derive(SystemParam)]
pub struct FeedbackWriter<'w, 's> {
    listener: Option<Single<'w, 's, (&'static PlayerId, &'static Settings), With<LocalPlayer>>>,
    sounds: MessageWriter<'w, Sound>,
    pulses: MessageWriter<'w, Pulse>,
}

impl FeedbackWriter<'_, '_> {
    pub fn listener(&self) -> Option<PlayerId> {
        self.listener.as_ref().map(|it| *it.0)
    }

    pub fn play(&mut self, feedback: &Feedback, pos: Vec3, hands: Sided<bool>) {
        let Some(&(_, settings)) = self.listener.as_deref() else {
            return;
        };
        self.sounds.write(Sound { file: feedback.sound.clone(), pos, decibels: feedback.volume.0 });
        let (strength, length) = feedback.pulse;
        for hand in Side::BOTH.into_iter().filter(|&side| hands[side]) {
            let strength = strength.0 * settings.haptic_strength;
            self.pulses.write(Pulse { hand, strength, seconds: length.0 });
        }
    }
}

/// Another courier's is heard only as a distant partner's is, through the authority.
fn play_cues(
    mut cues: MessageReader<Cue>,
    table: Res<CueTable>,
    mut output: FeedbackWriter,
    mut claims: MessageWriter<Claimed>,
) {
    for &Cue { kind, pos, hands, decibels, by, .. } in cues.read() {
        let (feedback, by) = (&table.0[&kind], by.or(output.listener()));
        if by == output.listener() {
            let volume = Decibels(feedback.volume.0 + decibels);
            output.play(&Feedback { volume, ..feedback.clone() }, pos, hands);
        }
        if let Some(by) = by.filter(|_| feedback.overheard) {
            claims.write(Claimed { by, claim: Claim::Cue { kind, pos } });
        }
    }
}

fn relay_cues(mut claims: MessageReader<Claimed>, mut verdicts: MessageWriter<Verdict>) {
    for &Claimed { by, ref claim } in claims.read() {
        if let Claim::Cue { kind, pos } = *claim
            && pos.is_finite()
        {
            verdicts.write(Verdict::Cue { by, kind, pos });
        }
    }
}

fn play_overheard(
    mut verdicts: MessageReader<Verdict>,
    table: Res<CueTable>,
    mut output: FeedbackWriter,
) {
    for verdict in verdicts.read() {
        if let Verdict::Cue { by, kind, pos } = *verdict
            && Some(by) != output.listener()
        {
            output.play(&table.0[&kind], pos, Sided::default());
        }
    }
}
