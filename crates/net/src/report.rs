//! A player's poses, and those of the items in their keeping, in few bytes.

use bevy::prelude::*;
use parapet_core::{
    Avatar, Build, DrawnHand, FingerPose, GunParts, Id, Moves, Pose, Sided, Socket,
};
use serde::{Deserialize, Serialize};

/// Keeps a report within one packet.
pub const MOST_ITEMS: usize = 32;
/// Steps in a metre, and in one unit of a quaternion.
const POSITION_STEPS: f32 = 2000.0;
const ROTATION_STEPS: f32 = 8000.0;
/// Metres from the world's centre.
const FARTHEST: f32 = 1e6;

#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    /// Seconds on the sender's own clock.
    pub time: f64,
    feet: Vec3,
    heading: f32,
    head: PackedPose,
    hands: Sided<PackedHand>,
    moves: Moves,
    build: Build,
    items: Vec<(Id, PackedPose, [u8; 4])>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct PackedHand {
    pose: PackedPose,
    holding: Option<(Id, Socket)>,
    fingers: FingerPose,
    trigger: u8,
}

/// Measured from the feet, so that the integers are small and encode in two bytes each.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct PackedPose(IVec3, IVec4);

impl PackedPose {
    fn new(pose: Pose, feet: Vec3) -> Self {
        Self(
            ((pose.pos - feet) * POSITION_STEPS).round().as_ivec3(),
            (Vec4::from(pose.rot) * ROTATION_STEPS).round().as_ivec4(),
        )
    }

    fn unpack(self, feet: Vec3) -> Pose {
        let rot = Quat::from_vec4(self.1.as_vec4().normalize_or(Vec4::W));
        Pose::new(feet + self.0.as_vec3() / POSITION_STEPS, rot)
    }
}

fn pack_fraction(fraction: f32) -> u8 {
    (fraction * f32::from(u8::MAX)).round() as u8
}

fn unpack_fraction(byte: u8) -> f32 {
    f32::from(byte) / f32::from(u8::MAX)
}

impl Report {
    pub fn new(
        time: f64,
        avatar: &Avatar,
        items: impl Iterator<Item = (Id, Pose, GunParts)>,
    ) -> Self {
        let pack = |pose| PackedPose::new(pose, avatar.feet);
        let pack_item = |(id, pose, parts): (Id, Pose, GunParts)| {
            let parts = [parts.slide, parts.handle, parts.trigger, parts.selector];
            (id, pack(pose), parts.map(pack_fraction))
        };
        Self {
            time,
            feet: avatar.feet,
            heading: avatar.heading,
            head: pack(avatar.head),
            moves: avatar.moves,
            build: avatar.build,
            hands: Sided::from_fn(|side| {
                let DrawnHand { pose, holding, fingers, trigger } = avatar.hands[side];
                PackedHand { pose: pack(pose), holding, fingers, trigger: pack_fraction(trigger) }
            }),
            items: items.take(MOST_ITEMS).map(pack_item).collect(),
        }
    }

    pub fn is_sound(&self) -> bool {
        self.time.is_finite()
            && self.heading.is_finite()
            && self.moves.is_sound()
            && self.build.is_sound()
            && self.feet.length() < FARTHEST
            && self.items.len() <= MOST_ITEMS
    }

    pub fn avatar(&self) -> Avatar {
        Avatar {
            feet: self.feet,
            heading: self.heading,
            moves: self.moves,
            build: self.build,
            head: self.head.unpack(self.feet),
            hands: Sided::from_fn(|side| {
                let PackedHand { pose, holding, fingers, trigger } = self.hands[side];
                DrawnHand {
                    pose: pose.unpack(self.feet),
                    holding,
                    fingers,
                    trigger: unpack_fraction(trigger),
                }
            }),
        }
    }

    pub fn item(&self, id: Id) -> Option<(Pose, GunParts)> {
        let &(_, pose, parts) = self.items.iter().find(|item| item.0 == id)?;
        let [slide, handle, trigger, selector] = parts.map(unpack_fraction);
        Some((pose.unpack(self.feet), GunParts { slide, handle, trigger, selector }))
    }
}
