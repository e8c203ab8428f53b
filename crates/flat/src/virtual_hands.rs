//! The pair of hands that the keys work, and the gestures queued for them.

use std::collections::VecDeque;

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Socket},
    grip::Target,
    input::Action,
    math::{Pose, Side, Sided},
};

use crate::{bindings::Intent, grasp::Grasp};

#[derive(Resource)]
pub struct VirtualHands {
    /// The item that the pick-up key would take.
    pub looked_at: Option<Entity>,
    /// What it would take instead: a hold, a handle or a person.
    pub target: Option<Target>,
    pub(crate) grasp: Option<Grasp>,
    /// The partner who is down, whom holding that key would revive.
    pub fallen: Option<Entity>,
    /// The console that holding it would work.
    pub console: Option<Entity>,
    pub is_aiming: bool,
    /// Of the scope that is at the eye, or 1.
    pub(crate) magnification: f32,
    pub(crate) queue: VecDeque<Gesture>,
    /// What to do after the queue, and what was looked at when it was asked for.
    pub(crate) waiting: Option<(Intent, Option<Entity>)>,
    /// What to take hold of after the queue, which is freeing a hand for it.
    pub(crate) awaited: Option<Target>,
    pub(crate) is_reloading: bool,
    /// The strike key began a shove and is still down, so it is no blow.
    pub(crate) is_shoving: bool,
    pub(crate) is_gripping: Sided<bool>,
    pub(crate) poses: Sided<Pose>,
    /// Where each hand has gone, and stays until its next gesture.
    pub(crate) targets: Sided<HandTarget>,
    /// Where the moving hand set out from, and how many seconds ago.
    pub(crate) underway: Option<(Pose, f32)>,
    /// From where the main hand would have its gun to where the gun is, as when a wall pushes it.
    pub(crate) gun_offset: Pose,
}

impl Default for VirtualHands {
    fn default() -> Self {
        Self {
            looked_at: None,
            target: None,
            grasp: None,
            fallen: None,
            console: None,
            is_aiming: false,
            magnification: 1.0,
            queue: VecDeque::new(),
            waiting: None,
            awaited: None,
            is_reloading: false,
            is_shoving: false,
            is_gripping: Sided::default(),
            poses: Sided::from_fn(|_| Pose::at(Vec3::NEG_Y / 2.0)),
            targets: Sided::from_fn(|_| HandTarget::Ready),
            underway: None,
            gun_offset: Pose::IDENTITY,
        }
    }
}

impl VirtualHands {
    pub fn is_on_hold(&self) -> bool {
        self.grasp.is_some_and(|it| it.is_on_hold())
    }

    /// Drops whatever was queued, for something that cannot wait.
    pub(crate) fn interrupt(&mut self) {
        self.queue.clear();
        (self.underway, self.is_reloading) = (None, false);
    }

    /// For taking over from a headset, with nothing dropped.
    pub fn holding_as(avatar: &Avatar) -> Self {
        Self {
            is_gripping: Sided::from_fn(|side| avatar.hands[side].holding.is_some()),
            ..default()
        }
    }
}

/// Each lasts at least a frame, so the game sees it.
#[derive(Clone, Copy)]
pub enum Gesture {
    Move(Side, HandTarget, f32),
    /// At that velocity in the play space, for that many seconds.
    Stroke(Side, Vec3, f32),
    Close(Side),
    Open(Side),
    Throw(Side),
    Press(Action),
}

#[derive(Clone, Copy, PartialEq)]
pub enum HandTarget {
    /// Carrying its gun, or hanging empty.
    Ready,
    Pointing(Entity),
    /// On a console, a partner's chest, or what they hold out.
    Touching(Entity),
    /// At the end of a blow.
    Striking,
    /// Where a [`Grasp`] or a stroke has it, in the play space.
    Placed(Pose),
    Dragging,
    Lifting,
    Pouch,
    Holster(usize),
    /// On a socket of the gun, and that many metres behind it.
    OnGun(Socket, f32),
    /// Holding a magazine that many metres into the well.
    InWell(f32),
}
