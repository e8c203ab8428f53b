//! What a player says that they have done.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    cue::CueKind,
    damage::{Blow, Zone},
    id::{Id, PlayerId},
    item::GunName,
    math::Pose,
    mechanism::WorkPhase,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Claim {
    Take {
        item: Id,
    },
    /// Took it out of a partner's hand.
    Accept {
        item: Id,
        from: PlayerId,
    },
    Release {
        item: Id,
    },
    Rest {
        item: Id,
        pose: Pose,
    },
    /// Set a thing moving without taking it.
    Disturb {
        item: Id,
    },
    /// Broke a thing, or saw it fall out of the level.
    Break {
        item: Id,
    },
    /// Something that they threw has struck a guard, a target or a pane, at `velocity`.
    Strike {
        item: Id,
        target: Id,
        zone: Zone,
        pos: Vec3,
        velocity: Vec3,
        seen_at: f64,
    },
    /// Has moved a mechanism to that position.
    Work {
        mechanism: Id,
        position: f32,
        phase: WorkPhase,
    },
    /// A gadget that they armed has gone off there.
    SetOff {
        item: Id,
        pos: Vec3,
    },
    /// Tore a guard's gun from it.
    Wrench {
        guard: Id,
    },
    /// Filled a new magazine from the pouch.
    Draw {
        magazine: Id,
        gun: GunName,
        rounds: u32,
    },
    /// Put a magazine or a round back in the pouch.
    Stow {
        item: Id,
    },
    Seat {
        magazine: Id,
        gun: Id,
    },
    Unseat {
        magazine: Id,
    },
    /// Moved a round from the magazine to the chamber.
    Feed {
        gun: Id,
    },
    /// Threw the chambered round out, unfired.
    Extract {
        gun: Id,
        round: Id,
    },
    /// `seen_at` is the authority's time for what the shooter saw, and `saw_hit` what it hit there.
    Shot {
        gun: Id,
        from: Vec3,
        dir: Vec3,
        seen_at: f64,
        saw_hit: Option<(Id, Zone)>,
    },
    /// `velocity` is the hand's.
    Blow {
        with: Blow,
        target: Id,
        zone: Zone,
        pos: Vec3,
        velocity: Vec3,
        seen_at: f64,
    },
    /// Landed hard, at this many metres a second.
    Fall {
        speed: f32,
        is_rolled: bool,
    },
    /// Came down hard at heavy mass.
    HeavyLanding {
        pos: Vec3,
    },
    /// Made a sound that others should hear.
    Cue {
        kind: CueKind,
        pos: Vec3,
    },
    /// Pointed out a place, or the guard who stands there.
    Mark {
        pos: Vec3,
        guard: Option<Id>,
    },
    /// Asks for the authority's state of some items. The answer carries `serial`.
    Audit {
        items: Vec<Id>,
        serial: u32,
    },
    /// Has gone back to the checkpoint, and wants back whatever the mission needs that is out of reach.
    Stranded,
    /// Asks for everyone to go to the level of that name.
    Travel {
        level: String,
    },
}

impl Claim {
    /// In one audit.
    pub const MOST_AUDITED: usize = 8;

    /// The items that it acts on.
    pub fn items(&self) -> Vec<Id> {
        match *self {
            Self::Take { item }
            | Self::Accept { item, .. }
            | Self::Release { item }
            | Self::Rest { item, .. }
            | Self::Disturb { item }
            | Self::Break { item }
            | Self::Stow { item } => vec![item],
            Self::Draw { magazine, .. }
            | Self::Unseat { magazine }
            | Self::Seat { magazine, .. } => vec![magazine],
            Self::Feed { gun } | Self::Shot { gun, .. } => vec![gun],
            Self::Extract { gun, round } => vec![gun, round],
            _ => Vec::new(),
        }
    }
}

#[derive(Message, Clone, Debug)]
pub struct Claimed {
    pub by: PlayerId,
    pub claim: Claim,
}
