//! A gun as a machine: chamber, action, magazine well, trigger, recoil and heat.

pub mod assist;
pub mod counter;
pub mod handle;
pub mod heat;
pub mod insert;
mod kick;
pub mod trigger;
pub mod well;

use bevy::prelude::*;
use parapet_core::{Claim, Cue, CueKind, Custody, GunParts, PlayerId, Pose, Socket};

use crate::{
    FireMode, GunSpec, Hands, HandsTuning, Rounds, Spec,
    items::{Acts, Items},
};

#[derive(Component, Default)]
#[require(GunParts, counter::Counter)]
pub struct Gun {
    pub(crate) well: Option<well::Well>,
    pub(crate) recoil: kick::Recoil,
    pub(crate) nudge: kick::Nudge,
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
    mode: usize,
    handle: handle::Handle,
    assist: Option<assist::Assist>,
    /// The slide is held back, after the last round.
    is_locked: bool,
    /// Shots that the trigger has asked for and not yet had.
    owed: u32,
    is_pull_answered: bool,
    /// Seconds until the action can fire again.
    cooldown: f32,
    heat: f32,
    spread: f32,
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
    fn feed(&mut self, gun: Entity, hands: &Hands, items: &mut Items, acts: &mut Acts) {
        self.is_locked = false;
        let Some(magazine) = self.seated_magazine() else {
            return;
        };
        let Ok([mut chamber, mut magazine]) = items.get_many_mut([gun, magazine]) else {
            return;
        };
        if **magazine.rounds == 0 {
            self.is_locked = true;
            acts.cue(Cue {
                hands: hands.touching(gun),
                ..Cue::at(CueKind::SlideLock, chamber.pose.pos)
            });
        } else if **chamber.rounds == 0 {
            **magazine.rounds -= 1;
            **chamber.rounds = 1;
            acts.claim(Claim::Feed { gun: *chamber.id });
        }
    }
}

/// Another player's gun is left as they report it.
pub fn show_parts(
    me: Res<PlayerId>,
    tuning: Res<HandsTuning>,
    hands: Single<&Hands>,
    mut guns: Query<(Entity, &mut Gun, &Spec, &Custody, &Rounds, &mut GunParts)>,
) {
    let action = &tuning.action;
    for (entity, mut gun, spec, custody, chamber, mut parts) in &mut guns {
        if custody.owner().is_some_and(|owner| owner != *me) {
            gun.is_locked = **chamber == 0 && parts.slide > 0.0;
            gun.mode = (parts.selector * (spec.fire_modes.len() - 1) as f32).round() as usize;
            continue;
        }
        let lock = if gun.is_locked { action.locked_at.0 } else { 0.0 };
        let modes = spec.fire_modes.len();
        *parts = GunParts {
            slide: gun.handle.pull.max(lock).max(action.cycle.at(gun.recoil.age)),
            handle: gun.handle.pull,
            trigger: hands.on(entity, Socket::Grip).map_or(0.0, |side| hands[side].trigger.amount),
            selector: (gun.mode % modes) as f32 / (modes - 1).max(1) as f32,
        };
    }
}
