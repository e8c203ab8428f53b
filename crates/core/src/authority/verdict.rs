//! What the authority tells the players: its answers to their claims, and what else has happened.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    cue::CueKind,
    damage::{Cause, Reaction, Zone},
    evidence::Reason,
    guard::{Alert, NoiseKind},
    id::{Id, PlayerId},
    item::{GunName, ItemRecord, Reserve, ThingName},
    math::{Pose, Side},
    mechanism::WorkPhase,
    mission::Progress,
    security::Alarm,
};

/// `by` is whose claim caused it. That player has acted already, and may have done more since, so
/// they pass over it.
#[derive(Message, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Item {
        by: Option<PlayerId>,
        record: ItemRecord,
    },
    /// Nothing else about the item has changed.
    Rounds {
        by: PlayerId,
        item: Id,
        rounds: u32,
    },
    Gone {
        by: Option<PlayerId>,
        item: Id,
    },
    /// The authority's state of the things that a player's refused claim or audit named, or of
    /// everything for a newcomer.
    Resync {
        player: PlayerId,
        refusal: Option<Refusal>,
        audit: Option<u32>,
        records: Vec<ItemRecord>,
        unknown: Vec<Id>,
        reserve: Reserve,
    },
    Supplied {
        player: PlayerId,
        gun: GunName,
        rounds: u32,
    },
    Fired {
        by: PlayerId,
        gun: Id,
        from: Vec3,
        dir: Vec3,
    },
    /// A round struck the level.
    Impact {
        pos: Vec3,
        normal: Vec3,
    },
    Hit {
        target: Id,
        cause: Cause,
        zone: Zone,
        damage: f32,
        pos: Vec3,
    },
    Health {
        of: Id,
        health: f32,
    },
    /// `side` is the half of the body that was hit.
    Impaired {
        target: Id,
        reaction: Reaction,
        side: Side,
    },
    /// By a hit at `pos`, travelling along `dir`.
    Killed {
        target: Id,
        cause: Cause,
        pos: Vec3,
        dir: Vec3,
    },
    /// How far a partner has got with a player who is down, 0..1.
    Reviving {
        of: Id,
        progress: f32,
    },
    /// Everyone was down, so play goes back.
    Retry {
        checkpoint: Pose,
    },
    /// `to` is where the round stopped.
    GuardFired {
        guard: Id,
        to: Vec3,
    },
    Noise {
        kind: NoiseKind,
        pos: Vec3,
        range: f32,
    },
    Cue {
        by: PlayerId,
        kind: CueKind,
        pos: Vec3,
    },
    Marked {
        by: PlayerId,
        pos: Vec3,
        guard: Option<Id>,
    },
    Mission(Progress),
    /// Nobody could get at a thing that is needed, so it is back where it was last carried.
    Returned(ThingName),
    /// A guard's gun, which that player's hand is closed on.
    Wrenched {
        by: PlayerId,
        gun: Id,
    },
    KnockedOut {
        target: Id,
    },
    /// Where each part of a guard's body has come to rest.
    Lies {
        guard: Id,
        parts: Vec<Pose>,
    },
    /// A player has moved a mechanism.
    Worked {
        by: PlayerId,
        mechanism: Id,
        position: f32,
        phase: WorkPhase,
    },
    /// A mechanism is at `position`, and its motor or a guard is taking it to `goal`.
    Driven {
        mechanism: Id,
        position: f32,
        goal: f32,
    },
    Wired {
        mechanism: Id,
        is_locked: bool,
        is_on: bool,
    },
    Powered {
        device: Id,
        is_on: bool,
    },
    /// A pulse has gone off.
    Emp {
        pos: Vec3,
        radius: f32,
        seconds: f32,
    },
    Alarm(Alarm),
    /// A guard, a camera or a beam at `pos` has been roused to `alert`. `player` is whom it saw.
    Noticed {
        by: Id,
        pos: Vec3,
        alert: Alert,
        reason: Reason,
        player: Option<Id>,
    },
    /// Whether the guards know of that body or trace, and have nothing left to do about it.
    Found {
        evidence: Id,
        is_known: bool,
    },
    /// A guard who has been woken has picked its gun up.
    Rearmed {
        guard: Id,
    },
    /// Everyone is about to go to another level.
    LevelEnding,
    CannotLoadLevel {
        why: String,
    },
}

impl Verdict {
    /// Bytes.
    const LONGEST_WORDS: usize = 4096;
    /// Metres. No level reaches so far, and a body that is put much farther cannot be solved.
    const FARTHEST: f32 = 200_000.0;

    /// Whether there is anything in it that a machine does not already know. `is_there` says whether
    /// it simulates a player.
    pub fn is_news(&self, is_there: impl Fn(PlayerId) -> bool) -> bool {
        match *self {
            Self::Item { by, .. } | Self::Gone { by, .. } => !by.is_some_and(is_there),
            Self::Fired { by, .. } | Self::Cue { by, .. } | Self::Rounds { by, .. } => {
                !is_there(by)
            }
            Self::Resync { player, .. } | Self::Supplied { player, .. } => is_there(player),
            _ => true,
        }
    }

    /// Whether its numbers are all ones that an authority could have sent.
    pub fn is_valid(&self) -> bool {
        match self {
            Self::Item { record, .. } => record.pose.is_valid(),
            Self::Resync { records, .. } => records.iter().all(|record| record.pose.is_valid()),
            Self::Fired { from: pos, dir, .. } | Self::Impact { pos, normal: dir } => {
                pos.is_finite() && dir.is_normalized()
            }
            Self::Killed { pos, dir, .. } => pos.is_finite() && dir.length() < 2.0,
            Self::Cue { pos, .. }
            | Self::Noticed { pos, .. }
            | Self::Marked { pos, .. }
            | Self::GuardFired { to: pos, .. } => pos.is_finite(),
            Self::Noise { pos, range: amount, .. } | Self::Hit { pos, damage: amount, .. } => {
                pos.is_finite() && amount.is_finite()
            }
            Self::Health { health: amount, .. } | Self::Reviving { progress: amount, .. } => {
                amount.is_finite()
            }
            Self::Retry { checkpoint } => {
                checkpoint.is_valid() && checkpoint.pos.length() < Self::FARTHEST
            }
            Self::Returned(thing) => thing.len() <= Self::LONGEST_WORDS,
            Self::Lies { parts, .. } => {
                parts.iter().all(|it| it.is_valid() && it.pos.length() < Self::FARTHEST)
            }
            Self::Worked { position, .. } => position.abs() <= 1.0,
            Self::Driven { position, goal, .. } => position.abs() <= 1.0 && goal.abs() <= 1.0,
            Self::Mission(progress) => progress.is_valid(),
            Self::CannotLoadLevel { why } => why.len() <= Self::LONGEST_WORDS,
            Self::Emp { pos, radius, seconds } => {
                pos.is_finite() && radius.is_finite() && seconds.is_finite()
            }
            Self::Alarm(alarm) => alarm.is_valid(),
            Self::LevelEnding
            | Self::Powered { .. }
            | Self::Found { .. }
            | Self::Rearmed { .. }
            | Self::Wrenched { .. }
            | Self::KnockedOut { .. }
            | Self::Wired { .. }
            | Self::Gone { .. }
            | Self::Rounds { .. }
            | Self::Supplied { .. }
            | Self::Impaired { .. } => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    NoSuchItem,
    NotYours,
    Taken,
    OutOfReach,
    NoAmmunition,
    DoesNotFit,
    TooFast,
    TooManyItems,
    Malformed,
}
