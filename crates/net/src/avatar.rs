//! An avatar in about 55 bytes, field by field.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Field, Rope},
    id::Id,
    math::{Pose, Side},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::packing::{
    PackedPose, Point, Rotation, pack_angle, pack_byte, unpack_angle, unpack_byte,
};

/// Metres from the feet to the head or a hand.
const FARTHEST_LIMB: f32 = 12.0;
const ANGLE_BITS: u32 = 16;

/// The hand, the node, the partner who is the node, and its length and slack as X and Y.
type PackedRope = (Side, Point<100>, Option<Id>, Point<100>);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PackedAvatar {
    /// Each choice, and whether each optional field is there, as the digits of one number.
    choices: u64,
    bytes: Vec<u8>,
}

impl PackedAvatar {
    pub fn new(mut avatar: Avatar) -> Self {
        let mut out = AvatarWriter { packed: Self::default(), digit: 1 };
        let (feet, it) = (Point::<1000>::new(avatar.feet).get(), &mut avatar);
        for field in Avatar::FIELDS {
            match *field {
                Field::Position(at) => out.value(Point::<1000>::new(*at(it))),
                Field::Angle(at) => {
                    out.value((pack_angle(*at(it), ANGLE_BITS) as u16).to_le_bytes())
                }
                Field::Phase(at) => out.value(pack_byte(*at(it), 1.0)),
                Field::Limb(at) => {
                    out.value(PackedPose::new(Pose::new(at(it).pos - feet, at(it).rot)))
                }
                Field::Amount(at, most) => out.value(pack_byte(*at(it), most)),
                Field::Bounded(at, ref range) => {
                    out.value(pack_byte(*at(it) - range.start(), range.end() - range.start()))
                }
                Field::Choice(count, index, _) => out.choice(index(it), count),
                Field::Held(at) => out.optional(*at(it)),
                Field::Rope(at) => out.optional(at(it).map(pack_rope)),
                Field::Rotation(at) => out.optional(at(it).map(Rotation::new)),
                Field::Direction(at) => out.optional(at(it).map(Point::<60>::new)),
            }
        }
        out.packed
    }

    /// Nothing, for a body that nobody has.
    pub fn get(&self) -> Option<Avatar> {
        let mut input = AvatarReader { choices: self.choices, bytes: &self.bytes };
        let mut avatar = Avatar::default();
        for field in Avatar::FIELDS {
            let it = &mut avatar;
            match *field {
                Field::Position(at) => *at(it) = input.value::<Point<1000>>()?.get(),
                Field::Angle(at) => {
                    *at(it) = unpack_angle(u16::from_le_bytes(input.value()?).into(), ANGLE_BITS)
                }
                Field::Phase(at) => *at(it) = unpack_byte(input.value()?, 1.0),
                Field::Limb(at) => {
                    let pose = input.value().map(PackedPose::get);
                    *at(it) =
                        Pose::at(it.feet) * pose.filter(|it| it.pos.length() < FARTHEST_LIMB)?;
                }
                Field::Amount(at, most) => *at(it) = unpack_byte(input.value()?, most),
                Field::Bounded(at, ref range) => {
                    let above = unpack_byte(input.value()?, range.end() - range.start());
                    *at(it) = (range.start() + above).min(*range.end());
                }
                Field::Choice(count, _, set) => set(it, input.choice(count)),
                Field::Held(at) => *at(it) = input.optional()?,
                Field::Rope(at) => *at(it) = input.optional()?.map(unpack_rope),
                Field::Rotation(at) => *at(it) = input.optional()?.map(Rotation::get),
                Field::Direction(at) => {
                    *at(it) = input.optional()?.and_then(|way: Point<60>| way.get().try_normalize())
                }
            }
        }
        // The server passes it on, so it may carry nothing besides.
        (input.choices == 0 && input.bytes.is_empty()).then_some(avatar)
    }
}

fn pack_rope(Rope { hand, node, partner, length, slack }: Rope) -> PackedRope {
    (hand, Point::new(node), partner, Point::new(Vec3::new(length, slack, 0.0)))
}

fn unpack_rope((hand, node, partner, lengths): PackedRope) -> Rope {
    let lengths = lengths.get().abs();
    Rope { hand, node: node.get(), partner, length: lengths.x, slack: lengths.y }
}

struct AvatarWriter {
    packed: PackedAvatar,
    /// What the next choice counts in.
    digit: u64,
}

impl AvatarWriter {
    fn value(&mut self, value: impl Serialize) {
        // Writing to memory cannot fail.
        postcard::to_io(&value, &mut self.packed.bytes).ok();
    }

    fn choice(&mut self, index: usize, count: usize) {
        self.packed.choices += index as u64 * self.digit;
        self.digit *= count as u64;
    }

    fn optional(&mut self, value: Option<impl Serialize>) {
        self.choice(value.is_some().into(), 2);
        value.into_iter().for_each(|value| self.value(value));
    }
}

struct AvatarReader<'a> {
    choices: u64,
    bytes: &'a [u8],
}

impl AvatarReader<'_> {
    fn value<T: DeserializeOwned>(&mut self) -> Option<T> {
        let value;
        (value, self.bytes) = postcard::take_from_bytes(self.bytes).ok()?;
        Some(value)
    }

    fn choice(&mut self, count: usize) -> usize {
        let index = self.choices % count as u64;
        self.choices /= count as u64;
        index as usize
    }

    /// The outer None is for damage.
    fn optional<T: DeserializeOwned>(&mut self) -> Option<Option<T>> {
        if self.choice(2) == 0 { Some(None) } else { self.value().map(Some) }
    }
}

#[cfg(test)]
mod tests;
