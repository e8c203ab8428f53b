//! The magazine that is in a gun.

use bevy::prelude::*;
use parapet_core::{authority::Claim, math::Pose};

use super::{actor::Actor, item::Items};
use crate::data::GunDefinition;

#[derive(Clone, Copy)]
pub struct Well {
    pub magazine: Entity,
    pub is_latched: bool,
    /// It has been far enough out for the latch to catch it on the way in.
    pub(crate) is_armed: bool,
    pub(crate) depth: f32,
    /// Metres by which it is deeper than the hand on it, which need not have gripped it squarely.
    pub(crate) ahead_of_hand: Option<f32>,
    /// Inward, in metres a second, while it slides freely.
    pub(crate) speed: f32,
    /// As drawn, in the gun's frame.
    pub local: Pose,
}

impl Well {
    pub fn latched(magazine: Entity, design: &GunDefinition) -> Self {
        Self { is_latched: true, ..Self::entered(magazine, design.well.length, design.well.seat) }
    }

    pub(crate) fn entered(magazine: Entity, depth: f32, local: Pose) -> Self {
        let ahead_of_hand = Some(0.0);
        Self {
            magazine,
            is_latched: false,
            is_armed: true,
            depth,
            ahead_of_hand,
            speed: 0.0,
            local,
        }
    }

    /// Returns whether it was latched.
    pub fn unlatch(&mut self, items: &mut Items, actor: &mut Actor) -> bool {
        let Some(mut magazine) = items.get_mut(self.magazine).ok().filter(|_| self.is_latched)
        else {
            return false;
        };
        (self.is_latched, self.is_armed, self.speed) = (false, false, 0.0);
        self.ahead_of_hand = None;
        *magazine.ownership = actor.carried();
        actor.claim(Claim::Unseat { magazine: *magazine.id });
        true
    }
}
