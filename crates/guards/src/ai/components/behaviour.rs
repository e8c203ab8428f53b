//! What a guard is doing, and how far it has got with that.

use bevy::prelude::*;
use parapet_core::guard::Alert;

use super::blackboard::Chore;

#[derive(Component, Default)]
pub struct Behaviour {
    pub task: Task,
    /// Seconds at this task.
    pub age: f32,
    /// Seconds since it last stopped walking.
    pub waited: f32,
    /// The point of its patrol that it is making for. Zero is its post.
    pub stop: usize,
    /// Where it searches instead, when the place is too far to go to.
    pub stands_to: Option<Vec3>,
}

#[derive(Clone, Copy, Default)]
pub enum Task {
    #[default]
    Patrol,
    Stare,
    Investigate,
    /// With the seconds that it has spent at the place, once it is there.
    Search(Option<f32>),
    Fight(CombatState),
    Chore(Chore),
    /// It is under fire from someone that it has not seen.
    Shelter(Cover),
    /// It sounds the alarm at that panel, or else by radio.
    Raise(Option<Vec3>),
}

impl Task {
    pub fn alert(self, before: Alert, is_wary: bool) -> Alert {
        match self {
            Self::Patrol if is_wary => Alert::Wary,
            Self::Patrol => Alert::Calm,
            Self::Stare | Self::Investigate => Alert::Suspicious,
            Self::Search(_) | Self::Shelter(_) => Alert::Searching,
            Self::Chore(_) | Self::Raise(_) => before.max(Alert::Suspicious),
            Self::Fight(_) => Alert::Fighting,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct CombatState {
    pub phase: CombatPhase,
    pub cover: Option<Cover>,
    /// Seconds in this phase.
    pub age: f32,
    /// Seconds for which it has looked for its enemy and not seen them.
    pub lost_for: f32,
    /// The way that a drone is going round its enemy.
    pub is_clockwise: bool,
    /// Another is flanking, so it keeps the enemy's head down.
    pub is_covering: bool,
    /// Seconds until it may try to flank.
    pub flanks_in: f32,
}

impl CombatState {
    pub fn may_shoot(self) -> bool {
        self.phase == CombatPhase::Shoot
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum CombatPhase {
    #[default]
    Shoot,
    Move,
    Flank,
    /// For this many seconds.
    Hide(f32),
}

#[derive(Clone, Copy)]
pub struct Cover {
    pub hide: Vec3,
    /// The same as `hide`, behind something low enough to shoot over.
    pub peek: Vec3,
}
