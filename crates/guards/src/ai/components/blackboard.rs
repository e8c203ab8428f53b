//! What a guard has perceived, and what it remembers.

use std::collections::BTreeSet;

use bevy::prelude::*;
use parapet_core::{evidence::Reason, id::Id};

#[derive(Component, Default)]
pub struct Blackboard {
    /// The player that it can see now.
    pub sighting: Option<Sighting>,
    /// The most telling thing that it has yet to act on.
    pub clue: Option<Clue>,
    /// The bodies that it has seen or been told of.
    pub bodies: BTreeSet<Id>,
    /// Seconds for which a hand has been on it.
    pub touched_for: f32,
    /// The traces that it has seen, by their remedies if they have any.
    pub traces: BTreeSet<Id>,
    /// How many of those might have been nothing.
    pub oddities: u8,
    /// It has had real evidence, and never forgets that.
    pub is_wary: bool,
    /// It has missed its partner already.
    pub has_missed_partner: bool,
    /// What it means to put right.
    pub chores: Vec<Chore>,
    /// The alarm has brought it, so it has no post to keep near.
    pub is_called: bool,
    /// It knows enough to raise the alarm.
    pub must_report: bool,
    /// The guard that it walks with, while it is wary, and where it should be.
    pub leader: Option<(Id, Vec3)>,
}

impl Blackboard {
    pub fn note(&mut self, kind: ClueKind, pos: Vec3) {
        self.note_as(kind, pos, kind.usual_reason());
    }

    pub fn note_as(&mut self, kind: ClueKind, pos: Vec3, reason: Option<Reason>) {
        if self.clue.is_none_or(|held| held.kind <= kind) {
            self.clue = Some(Clue { kind, pos, reason });
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Chore {
    pub kind: ChoreKind,
    pub of: Id,
    pub at: Vec3,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ChoreKind {
    /// A door or a switch.
    Reset,
    Wake,
}

#[derive(Clone, Copy)]
pub struct Sighting {
    pub player: Id,
    /// The part of them that it would shoot at.
    pub exposed: Vec3,
    pub chest: Vec3,
    pub velocity: Vec3,
    pub reason: Reason,
}

#[derive(Clone, Copy)]
pub struct Clue {
    pub kind: ClueKind,
    pub pos: Vec3,
    /// None for what it has from other guards.
    pub reason: Option<Reason>,
}

/// From the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClueKind {
    Step,
    Thing,
    /// A door left open, or a lamp that is out.
    Oddity,
    Glimpse,
    Commotion,
    NoAnswer,
    Damage,
    Body,
    Radio,
    /// Word that another guard is being shot at from that place.
    Warning,
    /// Another guard fell, to something from that place.
    Death,
    Wound,
    Shot,
}

impl ClueKind {
    /// Whether it leaves no doubt that there is an intruder.
    pub fn is_alarming(self) -> bool {
        self >= Self::Commotion
    }

    /// Whether it says where the intruder is.
    pub fn places_intruder(self) -> bool {
        matches!(self, Self::Step | Self::Radio | Self::Warning | Self::Wound | Self::Shot)
    }

    pub fn is_attack(self) -> bool {
        self >= Self::Death
    }

    fn usual_reason(self) -> Option<Reason> {
        Some(match self {
            Self::Step => Reason::Footsteps,
            Self::Thing => Reason::Noise,
            Self::NoAnswer => Reason::NoAnswer,
            Self::Body => Reason::Body,
            Self::Death => Reason::Death,
            Self::Wound => Reason::Attacked,
            Self::Shot => Reason::Gunfire,
            Self::Oddity
            | Self::Glimpse
            | Self::Damage
            | Self::Commotion
            | Self::Radio
            | Self::Warning => {
                return None;
            }
        })
    }
}
