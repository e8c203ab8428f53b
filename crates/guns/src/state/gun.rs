//! The state of a gun's mechanism.

use bevy::prelude::*;
use parapet_core::{
    authority::Claim,
    cue::{Cue, CueKind},
    id::PlayerId,
    item::GunParts,
    math::Pose,
};

use super::{
    actor::Actor,
    counter::Counter,
    hands::Hands,
    item::Items,
    kick::{Nudge, Recoil},
    well::Well,
};
use crate::data::{FireMode, GunSpec};

#[derive(Component, Default)]
#[require(GunParts, Counter)]
pub struct Gun {
    /// The courier whose update runs its mechanism: the last one here who had it.
    pub(crate) operator: Option<PlayerId>,
    pub(crate) well: Option<Well>,
    pub(crate) recoil: Recoil,
    pub(crate) nudge: Nudge,
    /// The gun's pose without recoil or nudges. Hands work its parts against this, so that a
    /// kick does not work them too.
    pub steady: Pose,
    /// 0..1: how far a second hand has taken up its share.
    pub(crate) support: f32,
    /// The holster that it was last in.
    pub(crate) holster: usize,
    /// How the gun lies to the second hand. It keeps that if it is left hanging from the foregrip.
    pub(crate) in_second_hand: Quat,
    /// An index into the spec's modes.
    pub(crate) mode: usize,
    pub(crate) handle: Handle,
    pub(crate) assist: Option<Assist>,
    /// The slide is held back, after the last round.
    pub(crate) is_locked: bool,
    /// Shots that the trigger has asked for and not yet had.
    pub(crate) owed: u32,
    pub(crate) is_pull_answered: bool,
    /// Seconds until the action can fire again.
    pub(crate) cooldown: f32,
    pub(crate) heat: f32,
    pub(crate) spread: f32,
}

impl Gun {
    pub fn fire_mode(&self, spec: &GunSpec) -> FireMode {
        spec.fire_modes[self.mode % spec.fire_modes.len()]
    }

    /// The magazine in the well, whether latched or sliding.
    pub fn magazine(&self) -> Option<Entity> {
        self.well.map(|well| well.magazine)
    }

    pub fn seated_magazine(&self) -> Option<Entity> {
        self.well.filter(|well| well.is_latched).map(|well| well.magazine)
    }

    /// Closes the action on the magazine's top round. An empty magazine holds it open.
    pub(crate) fn feed(
        &mut self,
        gun: Entity,
        hands: &Hands,
        items: &mut Items,
        actor: &mut Actor,
    ) {
        self.is_locked = false;
        let Some(magazine) = self.seated_magazine() else {
            return;
        };
        let Ok([mut chamber, mut magazine]) = items.get_many_mut([gun, magazine]) else {
            return;
        };
        if **magazine.rounds == 0 {
            self.is_locked = true;
            actor.cue(Cue {
                hands: hands.touching(gun),
                ..Cue::at(CueKind::SlideLock, chamber.pose.pos)
            });
        } else if **chamber.rounds == 0 {
            **magazine.rounds -= 1;
            **chamber.rounds = 1;
            actor.claim(Claim::Feed { gun: *chamber.id });
        }
    }
}

#[derive(Default)]
pub struct Handle {
    /// 0 forward to 1 fully back.
    pub pull: f32,
    /// Where along the gun the hand would be with the handle forward.
    pub(crate) hand_at_rest: Option<f32>,
    /// It has been all the way back, and has not yet come forward.
    pub(crate) is_open: bool,
}

/// What comes next, and in how many seconds.
#[derive(Clone, Copy)]
pub enum Assist {
    Magazine(f32),
    Action(f32),
}
