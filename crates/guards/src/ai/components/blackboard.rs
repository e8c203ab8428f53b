//! What a guard has perceived.

use std::collections::BTreeSet;

use bevy::prelude::*;
use parapet_core::id::Id;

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
}

impl Blackboard {
    pub fn note(&mut self, kind: ClueKind, pos: Vec3) {
        if self.clue.is_none_or(|held| held.kind <= kind) {
            self.clue = Some(Clue { kind, pos });
        }
    }
}

#[derive(Clone, Copy)]
pub struct Sighting {
    pub player: Id,
    /// The part of them that it would shoot at.
    pub exposed: Vec3,
    pub chest: Vec3,
    pub velocity: Vec3,
}

#[derive(Clone, Copy)]
pub struct Clue {
    pub kind: ClueKind,
    pub pos: Vec3,
}

/// From the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClueKind {
    Step,
    Thing,
    Glimpse,
    Commotion,
    Body,
    Radio,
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
        matches!(self, Self::Step | Self::Radio | Self::Wound | Self::Shot)
    }
}
