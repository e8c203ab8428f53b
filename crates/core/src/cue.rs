//! Something that has happened, for a player to hear or feel.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{
    id::PlayerId,
    math::{Side, Sided},
};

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
    Vault,
    PushOff,
    Fling,
    ZipStart,
    ZipRun,
    Clasp,
    KnockGlass,
    KnockCeramic,
    KnockMetal,
    KnockPlastic,
    KnockWood,
    KnockPaper,
    BreakGlass,
    BreakCeramic,
    Scrape,
    DoorMove,
    DoorShut,
    DoorBarge,
    SlideMove,
    Ratchet,
    Clunk,
    Click,
    Locked,
    Unlock,
    Motor,
    CableDraw,
    CablePlug,
    Choke,
    Wrench,
    BodyDrag,
    DartHit,
    ShieldHit,
    CloakOn,
    CloakOff,
    CloakFail,
    GadgetArm,
    NoiseMaker,
    Emp,
    LampBreak,
    PowerDown,
    PowerUp,
    BeamTrip,
    AlarmRaise,
    AlarmClear,
}

#[derive(Message, Clone, Copy, Debug)]
pub struct Cue {
    pub kind: CueKind,
    pub pos: Vec3,
    /// The courier who caused it. With none, it is for the local player.
    pub by: Option<PlayerId>,
    /// The hands that feel it.
    pub hands: Sided<bool>,
    /// For a failure, its cause.
    pub why: Option<&'static str>,
    /// Added to its sound.
    pub decibels: f32,
}

impl Cue {
    pub fn at(kind: CueKind, pos: Vec3) -> Self {
        Self { kind, pos, by: None, hands: Sided::default(), why: None, decibels: 0.0 }
    }

    pub fn refused(why: &'static str, pos: Vec3) -> Self {
        Self::at(CueKind::Refused, pos).because(why)
    }

    pub fn by(mut self, player: PlayerId) -> Self {
        self.by = Some(player);
        self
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
