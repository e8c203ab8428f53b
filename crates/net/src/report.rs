//! A player's poses, and those of the items in their keeping, in about 65 bytes.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, BodySize, DrawnHand, FingerPose, Mass, Mode, Moves, Rope, Socket},
    id::Id,
    item::GunParts,
    math::{Pose, Side, Sided},
};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::packing::*;

/// Keeps a report within one packet.
pub const MOST_ITEMS: usize = 24;
/// Metres from the feet to the head or a hand.
const FARTHEST_LIMB: f32 = 12.0;
/// The ranges of the bytes that hold them: metres a second, seconds, metres and a multiplier.
const SPEED: f32 = 51.0;
const STEP_TIME: f32 = 2.55;
const EYE_HEIGHT: f32 = 2.55;
const ARM_SCALE: f32 = 2.55;

#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    /// Milliseconds on the sender's own clock.
    time: u64,
    feet: Point<1000>,
    heading: [u8; 2],
    /// These are measured from the feet.
    head: PackedPose,
    hands: Sided<PackedHand>,
    /// Mode, mass and sneaking, as an index into `stances`.
    stance: u8,
    /// Speed, step phase, step time, eye height and arm scale.
    measures: [u8; 5],
    aloft: Option<Aloft>,
    pub items: Vec<ItemReport>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct PackedHand {
    pose: PackedPose,
    holding: Option<(Id, Socket)>,
    fingers: FingerPose,
    trigger: u8,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Aloft {
    /// The hand, the node, the partner who is the node, and its length and slack as X and Y.
    rope: Option<(Side, Point<100>, Option<Id>, Point<100>)>,
    wings: Option<Rotation>,
    wall: Option<Point<60>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ItemReport {
    pub id: Id,
    pub anchor: Anchor,
    pub pose: PackedPose,
    parts: [u8; 4],
}

/// What an item is measured from. While it keeps still on that, it need not be sent.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Anchor {
    World,
    Body,
    LeftHand,
    RightHand,
}

impl Anchor {
    fn on(self, avatar: &Avatar) -> Pose {
        match self {
            Self::World => Pose::IDENTITY,
            Self::Body => Pose::new(avatar.feet, Quat::from_rotation_y(avatar.heading)),
            Self::LeftHand => avatar.hands.left.pose,
            Self::RightHand => avatar.hands.right.pose,
        }
    }
}

impl ItemReport {
    pub fn new(id: Id, anchor: Anchor, pose: Pose, parts: GunParts, avatar: &Avatar) -> Self {
        let parts =
            [parts.slide, parts.handle, parts.trigger, parts.selector].map(|it| pack_byte(it, 1.0));
        Self { id, anchor, pose: PackedPose::new(pose.within(anchor.on(avatar))), parts }
    }

    pub fn unpack(&self, avatar: &Avatar) -> (Pose, GunParts) {
        let [slide, handle, trigger, selector] = self.parts.map(|it| unpack_byte(it, 1.0));
        (self.anchor.on(avatar) * self.pose.get(), GunParts { slide, handle, trigger, selector })
    }
}

fn stances() -> impl Iterator<Item = (Mode, Mass, bool)> {
    let pairs = Mode::VARIANTS
        .iter()
        .flat_map(|&mode| Mass::VARIANTS.iter().map(move |&mass| (mode, mass)));
    pairs.flat_map(|(mode, mass)| [(mode, mass, false), (mode, mass, true)])
}

impl Report {
    pub fn new(seconds: f64, avatar: &Avatar, items: Vec<ItemReport>) -> Self {
        let (feet, Moves { mode, mass, is_sneaking, rope, wings, wall, .. }) =
            (Point::new(avatar.feet), avatar.moves);
        let pack = |pose: Pose| PackedPose::new(Pose::new(pose.pos - feet.get(), pose.rot));
        let pack_rope = |Rope { hand, node, partner, length, slack }| {
            (hand, Point::new(node), partner, Point::new(Vec3::new(length, slack, 0.0)))
        };
        Self {
            time: (seconds * 1000.0).round() as u64,
            feet,
            heading: (pack_angle(avatar.heading, 16) as u16).to_le_bytes(),
            head: pack(avatar.head),
            hands: Sided::from_fn(|side| {
                let DrawnHand { pose, holding, fingers, trigger } = avatar.hands[side];
                PackedHand { pose: pack(pose), holding, fingers, trigger: pack_byte(trigger, 1.0) }
            }),
            stance: stances().take_while(|it| *it != (mode, mass, is_sneaking)).count() as u8,
            measures: [
                pack_byte(avatar.moves.speed, SPEED),
                pack_byte(avatar.moves.step_phase, 1.0),
                pack_byte(avatar.moves.step_time, STEP_TIME),
                pack_byte(avatar.build.eye_height, EYE_HEIGHT),
                pack_byte(avatar.build.arm_scale, ARM_SCALE),
            ],
            aloft: (rope.is_some() || wings.is_some() || wall.is_some()).then(|| Aloft {
                rope: rope.map(pack_rope),
                wings: wings.map(Rotation::new),
                wall: wall.map(Point::new),
            }),
            items,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.time as f64 / 1000.0
    }

    /// Nothing, for a report of a body that nobody has.
    pub fn avatar(&self) -> Option<Avatar> {
        let (feet, [speed, step_phase, step_time, eye_height, arm_scale]) =
            (self.feet.get(), self.measures);
        let (mode, mass, is_sneaking) = stances().nth(self.stance.into())?;
        let limbs = [self.head, self.hands.left.pose, self.hands.right.pose];
        let is_whole = limbs.iter().all(|limb| limb.get().pos.length() < FARTHEST_LIMB);
        let unpack = |pose: PackedPose| Pose::at(feet) * pose.get();
        let within = |value: f32, range: std::ops::RangeInclusive<f32>| {
            value.clamp(*range.start(), *range.end())
        };
        let unpack_rope = |(hand, node, partner, lengths): (_, Point<100>, _, Point<100>)| Rope {
            hand,
            node: node.get(),
            partner,
            length: lengths.get().x.abs(),
            slack: lengths.get().y.abs(),
        };
        (is_whole && self.items.len() <= MOST_ITEMS).then(|| Avatar {
            feet,
            heading: unpack_angle(u16::from_le_bytes(self.heading).into(), 16),
            head: unpack(self.head),
            hands: Sided::from_fn(|side| {
                let PackedHand { pose, holding, fingers, trigger } = self.hands[side];
                DrawnHand {
                    pose: unpack(pose),
                    holding,
                    fingers,
                    trigger: unpack_byte(trigger, 1.0),
                }
            }),
            moves: Moves {
                mode,
                mass,
                is_sneaking,
                rope: self.aloft.and_then(|it| it.rope).map(unpack_rope),
                wings: self.aloft.and_then(|it| it.wings).map(Rotation::get),
                wall: self.aloft.and_then(|it| it.wall?.get().try_normalize()),
                speed: unpack_byte(speed, SPEED),
                step_phase: unpack_byte(step_phase, 1.0),
                step_time: unpack_byte(step_time, STEP_TIME),
            },
            build: BodySize {
                eye_height: within(unpack_byte(eye_height, EYE_HEIGHT), BodySize::EYE_HEIGHTS),
                arm_scale: within(unpack_byte(arm_scale, ARM_SCALE), BodySize::ARM_SCALES),
            },
        })
    }
}
