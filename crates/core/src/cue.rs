//! Turns what happens in the game into sounds and haptic pulses, by a table.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{
    Claim, Claimed, DataError, Files, PlayerId, Settings, Side, Sided, Stage, Step, Tuning,
    TuningApp, Verdict,
    units::{Decibels, Fraction, Seconds},
};

pub fn plugin(app: &mut App) {
    app.add_message::<Cue>()
        .add_message::<Sound>()
        .add_message::<Pulse>()
        .add_tuning::<CueTable>()
        .add_systems(
            Step,
            (play_own_cues, play_others_cues)
                .chain()
                .run_if(resource_exists::<PlayerId>)
                .in_set(Stage::Feedback),
        );
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum CueKind {
    Jump,
    Land,
    Footstep,
    HardLand,
    HeavyLand,
    Roll,
    Slide,
    Dash,
    WallTouch,
    WallJump,
    PullUp,
    LedgeGrip,
    Hover,
    WingsOpen,
    WingsClose,
    WingsWeak,
    Boost,
    GrappleHook,
    GrappleRelease,
    GrappleMiss,
    MassDefault,
    MassLight,
    MassHeavy,
    Grab,
    Drop,
    Pull,
    Holster,
    PouchDraw,
    PouchReturn,
    Refill,
    MagazineEnter,
    MagazineSeat,
    MagazineRelease,
    MagazineOut,
    HandlePull,
    HandleRelease,
    SlideLock,
    FireMode,
    DryFire,
    Casing,
    Clatter,
    Impact,
    TargetHit,
    TargetFall,
    TargetRise,
    BodyHit,
    Blow,
    Takedown,
    GlassHit,
    GlassBreak,
    RoundPass,
    Hurt,
    Down,
    Reviving,
    Revived,
    Retry,
    Marker,
    PanelPress,
    Refused,
    Objective,
    MissionWon,
    Checkpoint,
    ConsoleBeat,
    ConsoleDone,
    ConsoleReset,
    Siren,
    Lesson,
    Depart,
}

#[derive(Message, Clone, Copy, Debug)]
pub struct Cue {
    pub kind: CueKind,
    pub pos: Vec3,
    /// The hands that feel it.
    pub hands: Sided<bool>,
    /// For a failure, its cause.
    pub why: Option<&'static str>,
    /// Added to its sound.
    pub decibels: f32,
}

impl Cue {
    pub fn at(kind: CueKind, pos: Vec3) -> Self {
        Self { kind, pos, hands: Sided::default(), why: None, decibels: 0.0 }
    }

    pub fn refused(why: &'static str, pos: Vec3) -> Self {
        Self::at(CueKind::Refused, pos).because(why)
    }

    pub fn because(mut self, why: &'static str) -> Self {
        self.why = Some(why);
        self
    }

    pub fn louder_by(mut self, decibels: f32) -> Self {
        self.decibels += decibels;
        self
    }

    pub fn felt_by(mut self, side: Side) -> Self {
        self.hands[side] = true;
        self
    }

    pub fn felt_by_both(self) -> Self {
        self.felt_by(Side::Left).felt_by(Side::Right)
    }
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

#[derive(SystemParam)]
pub struct Effects<'w> {
    settings: Res<'w, Settings>,
    sounds: MessageWriter<'w, Sound>,
    pulses: MessageWriter<'w, Pulse>,
}

impl Effects<'_> {
    pub fn play(&mut self, feedback: &Feedback, pos: Vec3, hands: Sided<bool>) {
        self.sounds.write(Sound { file: feedback.sound.clone(), pos, decibels: feedback.volume.0 });
        let (strength, length) = feedback.pulse;
        for hand in Side::BOTH.into_iter().filter(|&side| hands[side]) {
            self.pulses.write(Pulse {
                hand,
                strength: strength.0 * self.settings.haptic_strength,
                seconds: length.0,
            });
        }
    }
}

fn play_own_cues(
    mut cues: MessageReader<Cue>,
    table: Res<CueTable>,
    player: Res<PlayerId>,
    mut effects: Effects,
    mut claims: MessageWriter<Claimed>,
) {
    for &Cue { kind, pos, hands, decibels, .. } in cues.read() {
        let feedback = &table.0[&kind];
        let volume = Decibels(feedback.volume.0 + decibels);
        effects.play(&Feedback { volume, ..feedback.clone() }, pos, hands);
        if feedback.overheard {
            let claim = Claim::Cue { kind, pos };
            claims.write(Claimed { by: *player, claim });
        }
    }
}

fn play_others_cues(
    mut verdicts: MessageReader<Verdict>,
    table: Res<CueTable>,
    player: Res<PlayerId>,
    mut effects: Effects,
) {
    for verdict in verdicts.read() {
        if let Verdict::Cue { by, kind, pos } = *verdict
            && by != *player
        {
            effects.play(&table.0[&kind], pos, Sided::default());
        }
    }
}
