//! Moves the hands along a queue of gestures, in the frame of the view.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    Action, Avatar, Clock, Frame, HandControls, ItemKind, LocalPlayer, Pose, Settings, Side, Sided,
    Socket, ease_fraction,
};
use parapet_guns::{Belt, Gun, Hands, HandsTuning, Optic, Rounds, Spec};

use crate::{Intent, Look, bindings::Intents, tuning::FlatTuning};

#[derive(Resource)]
pub struct Puppet {
    /// The loose item that the pick-up key would take.
    pub looked_at: Option<Entity>,
    pub is_aiming: bool,
    /// Of the scope that is at the eye, or 1.
    pub(crate) magnification: f32,
    pub(crate) queue: VecDeque<Gesture>,
    pub(crate) is_reloading: bool,
    pub(crate) is_gripping: Sided<bool>,
    poses: Sided<Pose>,
    /// Where each hand has gone, and stays until its next gesture.
    pub(crate) places: Sided<Place>,
    /// Where the moving hand set out from, and how many seconds ago.
    underway: Option<(Pose, f32)>,
}

impl Default for Puppet {
    fn default() -> Self {
        Self {
            looked_at: None,
            is_aiming: false,
            magnification: 1.0,
            queue: VecDeque::new(),
            is_reloading: false,
            is_gripping: Sided::default(),
            poses: Sided::from_fn(|_| Pose::at(Vec3::NEG_Y / 2.0)),
            places: Sided::from_fn(|_| Place::Ready),
            underway: None,
        }
    }
}

/// Each lasts at least a frame, so the game sees it.
#[derive(Clone, Copy)]
pub enum Gesture {
    Move(Side, Place, f32),
    Close(Side),
    Open(Side),
    Press(Action),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Carrying its gun, or hanging empty.
    Ready,
    Pointing(Entity),
    Pouch,
    Holster(usize),
    /// On a socket of the gun, and that many metres behind it.
    OnGun(Socket, f32),
    /// Holding a magazine that many metres into the well.
    InWell(f32),
}

/// The game as the last frame left it.
#[derive(SystemParam)]
pub struct Scene<'w, 's> {
    pub tuning: Res<'w, FlatTuning>,
    pub hands_tuning: Res<'w, HandsTuning>,
    pub settings: Res<'w, Settings>,
    pub player: Single<'w, 's, (&'static Avatar, &'static Hands, &'static Belt), With<LocalPlayer>>,
    pub guns: Query<'w, 's, (&'static Gun, &'static Spec)>,
    pub items: Query<'w, 's, (&'static Pose, &'static ItemKind, &'static Rounds)>,
}

impl Scene<'_, '_> {
    pub fn held_gun(&self) -> Option<(Entity, &Gun, &Spec)> {
        let entity = self.player.1.gun_in(self.settings.main_hand())?;
        let (gun, spec) = self.guns.get(entity).ok()?;
        Some((entity, gun, spec))
    }

    fn locate(&self, side: Side, place: Place, puppet: &Puppet, look: &Look) -> Pose {
        let (avatar, _, belt) = *self.player;
        let empty = self.tuning.empty_hand.pose().for_side(side);
        let on_body = |pose: Pose| Pose::new(pose.within(avatar.head).pos, puppet.poses[side].rot);
        match (place, self.held_gun()) {
            (Place::Pouch, _) => on_body(belt.pouch),
            (Place::Holster(slot), _) => on_body(belt.holsters[slot].pose),
            (Place::Pointing(item), _) => {
                let from = self.tuning.pointing_hand.pose().for_side(side).pos;
                let to = self.items.get(item).map_or(from, |item| item.0.within(avatar.head).pos);
                let along =
                    Quat::from_rotation_arc(Vec3::NEG_Z, (to - from).normalize_or(Vec3::NEG_Z));
                Pose::new(
                    from,
                    along
                        * Quat::from_rotation_x(-self.hands_tuning.reach.pointing_pitch.radians()),
                )
            }
            (Place::Ready, Some((_, _, spec))) if side == self.settings.main_hand() => {
                // The setting is for controllers, and is taken back out.
                let untip = Quat::from_rotation_x(-self.settings.gun_angle_offset.to_radians());
                self.gun_posture(spec, puppet, look).for_side(side)
                    * Pose::turned(untip)
                    * spec.socket(Socket::Grip, side)
            }
            (Place::OnGun(socket, behind), Some((_, gun, spec))) => {
                // A hand that followed the foregrip as drawn would be steering the gun in a circle.
                let main = side.other();
                let gun = match socket {
                    Socket::Foregrip => self.commanded_gun(spec, puppet.poses[main], main),
                    _ => gun.steady.within(avatar.head),
                };
                gun * Pose::at(Vec3::Z * behind) * spec.socket(socket, side)
            }
            (Place::InWell(depth), Some((_, gun, spec))) => {
                let beyond = Pose::at(Vec3::Y * (depth - spec.well.length).max(0.0));
                gun.steady.within(avatar.head)
                    * spec.well.at(depth)
                    * beyond
                    * spec.socket(Socket::Hold, side)
            }
            _ => empty,
        }
    }

    fn commanded_gun(&self, spec: &Spec, hand: Pose, side: Side) -> Pose {
        let tip = Quat::from_rotation_x(self.settings.gun_angle_offset.to_radians());
        hand * spec.socket(Socket::Grip, side).inverse() * Pose::turned(tip)
    }

    fn gun_posture(&self, spec: &Spec, puppet: &Puppet, look: &Look) -> Pose {
        let tuning = &self.tuning;
        if puppet.is_reloading {
            let steepest = tuning.steepest_reload.radians().abs();
            let level = Quat::from_rotation_x(look.pitch.clamp(-steepest, steepest) - look.pitch);
            return Pose::turned(level) * tuning.reloading.pose();
        }
        let (carried, eye_relief) = match (spec.sight.optic, spec.stock) {
            (Optic::Scope { .. }, _) => (tuning.long_gun, tuning.scope),
            (_, Some(_)) => (tuning.long_gun, tuning.long_gun_sight),
            (_, None) => (tuning.pistol, tuning.pistol_sight),
        };
        if !puppet.is_aiming {
            return carried.pose();
        }
        let to_zero = (spec.zero().pos - spec.sight_line.pos).normalize_or(Vec3::NEG_Z);
        let line = Pose::new(spec.sight_line.pos, Quat::from_rotation_arc(Vec3::NEG_Z, to_zero));
        Pose::at(Vec3::NEG_Z * eye_relief.0) * line.inverse()
    }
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
        Some(Gesture::Press(action)) => drop(controls.held.insert(action)),
        _ => {}
    }
    if is_done {
        puppet.queue.pop_front();
    }
    controls.hands = Sided::from_fn(|side| HandControls {
        pose: controls.head * puppet.poses[side],
        grip: f32::from(puppet.is_gripping[side]),
        trigger: f32::from(side == main && held.contains(&Intent::Fire)),
        tracked: true,
    });
}
