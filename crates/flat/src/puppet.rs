//! Moves the hands along a queue of gestures, in the frame of the view.

use std::collections::VecDeque;

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Socket},
    courier::LocalPlayer,
    frame::Frame,
    input::{Action, HandControls},
    math::{Pose, Side, Sided},
    time::{Clock, ease_fraction},
};
use parapet_guns::Optic;

use crate::{
    bindings::{Intent, Intents},
    look::Look,
    scene::Scene,
};

#[derive(Resource)]
pub struct Puppet {
    /// The item that the pick-up key would take.
    pub looked_at: Option<Entity>,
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
    pub(crate) is_reloading: bool,
    pub(crate) is_gripping: Sided<bool>,
    pub(crate) poses: Sided<Pose>,
    /// Where each hand has gone, and stays until its next gesture.
    pub(crate) places: Sided<Place>,
    /// Where the moving hand set out from, and how many seconds ago.
    underway: Option<(Pose, f32)>,
    /// From where the main hand would have its gun to where the gun is, as when a wall pushes it.
    pub(crate) gun_offset: Pose,
}

impl Default for Puppet {
    fn default() -> Self {
        Self {
            looked_at: None,
            fallen: None,
            console: None,
            is_aiming: false,
            magnification: 1.0,
            queue: VecDeque::new(),
            waiting: None,
            is_reloading: false,
            is_gripping: Sided::default(),
            poses: Sided::from_fn(|_| Pose::at(Vec3::NEG_Y / 2.0)),
            places: Sided::from_fn(|_| Place::Ready),
            underway: None,
            gun_offset: Pose::IDENTITY,
        }
    }
}

impl Puppet {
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
    Move(Side, Place, f32),
    Close(Side),
    Open(Side),
    Throw(Side),
    Press(Action),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Carrying its gun, or hanging empty.
    Ready,
    Pointing(Entity),
    /// On a console, a partner's chest, or what they hold out.
    Touching(Entity),
    /// At the end of a blow.
    Striking,
    Pouch,
    Holster(usize),
    /// On a socket of the gun, and that many metres behind it.
    OnGun(Socket, f32),
    /// Holding a magazine that many metres into the well.
    InWell(f32),
}

pub fn rest_for_new_body(_player: Single<(), Added<LocalPlayer>>, mut puppet: ResMut<Puppet>) {
    *puppet = Puppet::default();
}

pub fn move_hands(
    clock: Res<Clock>,
    look: Res<Look>,
    intents: Intents,
    scene: Scene,
    mut puppet: ResMut<Puppet>,
    mut frame: ResMut<Frame>,
) {
    let (held, main) = (intents.held(&look), scene.settings.main_hand());
    let optic = scene.held_gun().map(|(_, _, spec)| spec.sight.optic);
    puppet.is_aiming = held.contains(&Intent::Aim) && optic.is_some() && !puppet.is_reloading;
    puppet.magnification = match optic {
        Some(Optic::Scope { magnification }) if puppet.is_aiming => magnification.0.max(1.0),
        _ => 1.0,
    };
    if let Some((_, gun, spec)) = scene.held_gun() {
        let commanded = scene.avatar.head * scene.commanded_gun(spec, &puppet);
        puppet.gun_offset = gun.steady.within(commanded);
    }
    let gesture = puppet.queue.front().copied();
    let mut is_done = true;
    for side in [main, main.other()] {
        puppet.poses[side] = match gesture {
            Some(Gesture::Move(mover, place, seconds)) if mover == side => {
                let (from, age) = puppet.underway.unwrap_or((puppet.poses[side], 0.0));
                let age = age + clock.dt;
                is_done = age >= seconds;
                puppet.underway = (!is_done).then_some((from, age));
                puppet.places[side] = place;
                let share =
                    if is_done { 1.0 } else { SmoothStepCurve.sample_clamped(age / seconds) };
                from.lerp(scene.locate(side, place, &puppet, &look), share)
            }
            _ => {
                let place = puppet.places[side];
                let share = if place == Place::Ready {
                    ease_fraction(clock.dt, scene.tuning.ease.0)
                } else {
                    1.0
                };
                puppet.poses[side].lerp(scene.locate(side, place, &puppet, &look), share)
            }
        };
    }
    let controls = &mut frame.controls;
    match gesture {
        Some(Gesture::Close(side)) => puppet.is_gripping[side] = true,
        Some(Gesture::Open(side)) => puppet.is_gripping[side] = false,
        Some(Gesture::Throw(side)) => {
            puppet.is_gripping[side] = false;
            controls.held.insert(Action::Throw);
        }
        Some(Gesture::Press(action)) => drop(controls.held.insert(action)),
        _ => {}
    }
    if is_done {
        puppet.queue.pop_front();
    }
    controls.hands = Sided::from_fn(|side| HandControls {
        grip: f32::from(puppet.is_gripping[side]),
        trigger: f32::from(side == main && held.contains(&Intent::Fire)),
        ..HandControls::at(controls.head * puppet.poses[side])
    });
}
