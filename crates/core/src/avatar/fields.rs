//! The one list of what is in an [`Avatar`]. Blending, checking and the network's packing all go
//! by it, so a new field needs no code in them.

use std::{f32::consts::TAU, ops::RangeInclusive};

use bevy::prelude::*;
use strum::VariantArray;

use super::{
    moves::{Mass, Mode, Rope},
    state::{Avatar, BodySize, FingerPose, Socket},
};
use crate::{
    id::Id,
    math::{Pose, shortest_turn},
};

type Accessor<T> = fn(&mut Avatar) -> &mut T;

pub enum Field {
    /// In the world.
    Position(Accessor<Vec3>),
    /// Radians.
    Angle(Accessor<f32>),
    /// From 0 to 1, and then round again.
    Phase(Accessor<f32>),
    /// A pose within reach of the feet.
    Limb(Accessor<Pose>),
    /// From zero. It is sent as no more than the number.
    Amount(Accessor<f32>, f32),
    /// Outside its range it is a fault.
    Bounded(Accessor<f32>, RangeInclusive<f32>),
    /// One of that many, read and written by its index.
    Choice(usize, fn(&Avatar) -> usize, fn(&mut Avatar, usize)),
    Held(Accessor<Option<(Id, Socket)>>),
    Rope(Accessor<Option<Rope>>),
    Rotation(Accessor<Option<Quat>>),
    Direction(Accessor<Option<Vec3>>),
}

macro_rules! choice {
    ($values:expr, $($field:ident).+) => {
        Field::Choice(
            $values.len(),
            |it| $values.iter().take_while(|value| **value != it.$($field).+).count(),
            |it, index| it.$($field).+ = $values[index],
        )
    };
}

impl Avatar {
    /// The feet come first, since limbs are measured from them.
    pub const FIELDS: &[Field] = &[
        Field::Position(|it| &mut it.feet),
        Field::Angle(|it| &mut it.heading),
        Field::Limb(|it| &mut it.head),
        Field::Limb(|it| &mut it.hands.left.pose),
        Field::Limb(|it| &mut it.hands.right.pose),
        Field::Held(|it| &mut it.hands.left.holding),
        Field::Held(|it| &mut it.hands.right.holding),
        choice!(FingerPose::VARIANTS, hands.left.fingers),
        choice!(FingerPose::VARIANTS, hands.right.fingers),
        Field::Amount(|it| &mut it.hands.left.trigger, 1.0),
        Field::Amount(|it| &mut it.hands.right.trigger, 1.0),
        choice!(Mode::VARIANTS, moves.mode),
        choice!(Mass::VARIANTS, moves.mass),
        choice!([false, true], moves.is_sneaking),
        choice!([false, true], moves.is_riding),
        Field::Rope(|it| &mut it.moves.rope),
        Field::Rotation(|it| &mut it.moves.wings),
        Field::Direction(|it| &mut it.moves.wall),
        Field::Amount(|it| &mut it.moves.speed, 51.0),
        Field::Phase(|it| &mut it.moves.step_phase),
        Field::Amount(|it| &mut it.moves.step_time, 2.55),
        Field::Amount(|it| &mut it.moves.cloak, 1.0),
        Field::Bounded(|it| &mut it.build.eye_height, BodySize::EYE_HEIGHTS),
        Field::Bounded(|it| &mut it.build.arm_scale, BodySize::ARM_SCALES),
    ];

    /// No number in a real one is larger.
    const LARGEST: f32 = 1e6;

    /// What cannot be blended is as `next` has it.
    pub fn lerp(mut self, mut next: Self, fraction: f32) -> Self {
        for field in Self::FIELDS {
            let (from, to) = (&mut self, &mut next);
            match *field {
                Field::Position(at) => *at(to) = at(from).lerp(*at(to), fraction),
                Field::Limb(at) => *at(to) = at(from).lerp(*at(to), fraction),
                Field::Amount(at, _) => *at(to) = at(from).lerp(*at(to), fraction),
                Field::Angle(at) => *at(to) += shortest_turn(*at(to), *at(from)) * (1.0 - fraction),
                Field::Phase(at) => {
                    let back = shortest_turn(*at(to) * TAU, *at(from) * TAU) / TAU;
                    *at(to) = (*at(to) + back * (1.0 - fraction)).rem_euclid(1.0);
                }
                Field::Rotation(at) => {
                    if let (Some(from), Some(to)) = (*at(from), at(to)) {
                        *to = from.slerp(*to, fraction);
                    }
                }
                Field::Bounded(..)
                | Field::Choice(..)
                | Field::Held(_)
                | Field::Rope(_)
                | Field::Direction(_) => {}
            }
        }
        next
    }

    /// False for one that no game could have made.
    pub fn is_valid(mut self) -> bool {
        let is_near = |point: Vec3| point.length() < Self::LARGEST;
        let it = &mut self;
        Self::FIELDS.iter().all(|field| match *field {
            Field::Position(at) => is_near(*at(it)),
            Field::Limb(at) => at(it).is_valid() && is_near(at(it).pos),
            Field::Angle(at) | Field::Phase(at) | Field::Amount(at, _) => {
                at(it).abs() < Self::LARGEST
            }
            Field::Bounded(at, ref range) => range.contains(at(it)),
            Field::Rope(at) => at(it).is_none_or(|rope| {
                is_near(rope.node) && is_near(Vec3::new(rope.length, rope.slack, 0.0))
            }),
            Field::Rotation(at) => at(it).is_none_or(|rotation| Pose::turned(rotation).is_valid()),
            Field::Direction(at) => at(it).is_none_or(is_near),
            Field::Choice(..) | Field::Held(_) => true,
        })
    }
}
