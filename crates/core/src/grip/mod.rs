//! What a hand can close on besides an item: holds, handles, people and the cable.
//!
//! In [`Stage::Reach`](crate::schedule::Stage::Reach) each crate offers its own to every [`Seeker`],
//! and moves or takes away those that are held. The hands then weigh the best offer against guns,
//! holsters and things, by one rule.

mod seeker;
mod target;

pub use seeker::{Gaze, Offer, Seeker};
pub use target::{Graspable, Hold, HoldKind, Target};

use bevy::prelude::*;

use crate::math::{Pose, Side, Sided};

#[derive(Component, Default, Deref, DerefMut)]
pub struct Grips {
    #[deref]
    hands: Sided<Grip>,
    /// Each empty hand, and on a flat screen the centre of view.
    pub seekers: Vec<Seeker>,
    /// Metres a second to which a load slows the player, in the next step.
    pub top_speed: Option<f32>,
    /// The player has teleported in this step, and whoever they hold comes too.
    pub has_teleported: bool,
}

#[derive(Default)]
pub struct Grip {
    /// The glove, or where a wall has stopped it.
    pub hand: Pose,
    /// Where the real hand is, walls or not.
    pub controller: Vec3,
    /// The hand's best recent velocity, apart from the body's.
    pub throw: Vec3,
    pub has_item: bool,
    /// It holds on through a menu, and until it is next squeezed. Where it goes meanwhile means nothing.
    pub is_parked: bool,
    pub held: Option<Target>,
    /// Seconds.
    pub held_for: f32,
    /// What it would take if it closed now, unless that is an item.
    pub reach: Option<Target>,
}

impl Grips {
    /// What the centre of view is on, and its rank.
    pub fn looked_at(&self) -> Option<Offer> {
        self.seekers.iter().find(|it| it.gaze.is_some())?.best
    }

    pub fn slow_to(&mut self, speed: f32) {
        self.top_speed = Some(self.top_speed.map_or(speed, |it| it.min(speed)));
    }

    pub fn is_empty(&self, side: Side) -> bool {
        !self[side].has_item && self[side].held.is_none()
    }
}

impl Grip {
    pub fn what(&self) -> Option<Graspable> {
        self.held.map(|it| it.what)
    }

    pub fn hold(&self) -> Option<Hold> {
        match self.what()? {
            Graspable::Hold(hold) => Some(hold),
            _ => None,
        }
    }

    /// Draws the hand there, on what it holds.
    pub fn draw_at(&mut self, pose: Pose) {
        self.held.iter_mut().for_each(|target| target.pose = pose);
    }
}
