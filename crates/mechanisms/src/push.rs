//! What a courier's hands and body ask of a mechanism.

use bevy::{ecs::query::QueryData, prelude::*};
use parapet_core::{
    avatar::Mode,
    courier::{Body, WantedVelocity},
    grip::{Graspable, Grips},
    id::{Id, PlayerId},
    input::Tracking,
    math::Side,
};

use crate::{kind::WorkedBy, rig::Rig, tuning::MechanismTuning};

#[derive(QueryData)]
pub struct Worker {
    pub player: &'static PlayerId,
    pub body: &'static Body,
    grips: &'static Grips,
    tracking: &'static Tracking,
    wanted: &'static WantedVelocity,
    mode: &'static Mode,
}

#[derive(Clone, Copy)]
pub enum Effort {
    /// A hand that has held a handle for that many seconds is that far ahead of it. None while its
    /// pose is in doubt.
    Handle { side: Side, held_for: f32, ahead: Option<f32> },
    /// A change of position, by a body at that speed or by a hand.
    Push { change: f32, speed: f32 },
}

impl Effort {
    /// The lowest wins: the newest grip, and then any push.
    pub fn rank(&self) -> f32 {
        match *self {
            Self::Handle { held_for, .. } => held_for,
            Self::Push { .. } => f32::MAX,
        }
    }
}

impl WorkerItem<'_, '_> {
    pub fn effort(
        &self,
        id: Id,
        rig: Rig,
        position: f32,
        dt: f32,
        tuning: &MechanismTuning,
    ) -> Option<Effort> {
        if *self.mode == Mode::Down {
            return None;
        }
        let on_handles =
            Side::BOTH.into_iter().filter_map(|side| self.on_handle(side, id, rig, position));
        on_handles.min_by(|a, b| a.rank().total_cmp(&b.rank())).or_else(|| {
            match rig.kind.worked_by {
                WorkedBy::Touch => self
                    .is_touching(rig, tuning)
                    .then_some(Effort::Push { change: 1.0, speed: 0.0 }),
                _ if rig.kind.is_pushed => self
                    .lean_on(rig, position, dt, tuning)
                    .or_else(|| self.press_on(rig, position, tuning)),
                _ => None,
            }
        })
    }

    /// Any hand, on its first handle.
    pub fn is_touching(&self, rig: Rig, tuning: &MechanismTuning) -> bool {
        let is_near = |handle: Vec3| {
            Side::BOTH
                .iter()
                .any(|&side| self.grips[side].hand.pos.distance(handle) < tuning.touch.0)
        };
        rig.handles(0.0).next().is_some_and(|it| is_near(it.pos))
    }

    /// A hand that a leaf would shut on holds it where it is, even while its pose is in doubt.
    pub fn prop(&self, rig: Rig, position: f32, tuning: &MechanismTuning) -> Option<Effort> {
        let is_in_the_way = |side| {
            self.touched(side, rig, position, tuning).is_some_and(|point| {
                rig.heading_of(point, position).dot(point - self.grips[side].hand.pos) * position
                    > 0.0
            })
        };
        (rig.kind.is_pushed
            && *self.mode != Mode::Down
            && Side::BOTH.into_iter().any(is_in_the_way))
        .then_some(Effort::Push { change: 0.0, speed: 0.0 })
    }

    /// The point of the leaf that a hand is against.
    fn touched(
        &self,
        side: Side,
        rig: Rig,
        position: f32,
        tuning: &MechanismTuning,
    ) -> Option<Vec3> {
        let hand = self.grips[side].hand.pos;
        let mut points = rig.solids(position).map(|it| it.nearest_point(hand));
        points.find(|it| it.distance(hand) < tuning.push.gap.0)
    }

    fn on_handle(&self, side: Side, id: Id, rig: Rig, position: f32) -> Option<Effort> {
        let (grip, track) = (&self.grips[side], &self.tracking.hands[side]);
        let Some(Graspable::Handle(held, nth)) = grip.what() else {
            return None;
        };
        let handle = rig.handles(position).nth(nth).filter(|_| held == id)?;
        let ahead = (track.is_settled() && !grip.is_parked)
            .then(|| rig.change_toward(handle.pos, grip.controller));
        Some(Effort::Handle { side, held_for: grip.held_for, ahead })
    }

    /// It gives way ahead of the body, so that a runner loses no speed.
    fn lean_on(
        &self,
        rig: Rig,
        position: f32,
        dt: f32,
        tuning: &MechanismTuning,
    ) -> Option<Effort> {
        let [point, core] = rig.nearest_to(self.body, position)?;
        let (into, distance) = (point - core).normalize_and_length();
        let speed = self.wanted.dot(into);
        let depth = self.body.radius + tuning.push.gap.0 + 2.0 * speed * dt - distance;
        (speed > 0.0 && depth > 0.0)
            .then(|| give_way(rig, position, point, into * depth, speed))
            .flatten()
    }

    /// By as much as the real hand has gone beyond where the leaf has stopped it.
    fn press_on(&self, rig: Rig, position: f32, tuning: &MechanismTuning) -> Option<Effort> {
        Side::BOTH.into_iter().filter(|&side| self.tracking.hands[side].is_settled()).find_map(
            |side| {
                let (hand, beyond) = (
                    self.grips[side].hand.pos,
                    self.grips[side].controller - self.grips[side].hand.pos,
                );
                let point = self.touched(side, rig, position, tuning)?;
                let into = (point - hand).try_normalize()?;
                (beyond.dot(into) > 0.0)
                    .then(|| give_way(rig, position, point, into * beyond.dot(into), 0.0))
                    .flatten()
            },
        )
    }
}

/// None for a push that is more along the leaf than through it.
fn give_way(rig: Rig, position: f32, point: Vec3, push: Vec3, speed: f32) -> Option<Effort> {
    let heading = rig.heading_of(point, position);
    let along = heading.dot(push.normalize_or_zero());
    (along.abs() > heading.length() / 2.0)
        .then(|| Effort::Push { change: push.length() / along, speed })
}
