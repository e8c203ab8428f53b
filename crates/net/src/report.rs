//! A player's poses, and those of the items in their keeping.

use bevy::prelude::*;
use parapet_core::{avatar::Avatar, id::Id, item::GunParts, math::Pose};
use serde::{Deserialize, Serialize};

use crate::{
    avatar::PackedAvatar,
    packing::{PackedPose, pack_byte, unpack_byte},
};

/// Keeps a report within one packet.
pub const MOST_ITEMS: usize = 24;

#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    /// Milliseconds on the sender's own clock.
    time: u64,
    avatar: PackedAvatar,
    pub items: Vec<ItemReport>,
}

impl Report {
    pub fn new(seconds: f64, avatar: &Avatar, items: Vec<ItemReport>) -> Self {
        Self { time: (seconds * 1000.0).round() as u64, avatar: PackedAvatar::new(*avatar), items }
    }

    pub fn seconds(&self) -> f64 {
        self.time as f64 / 1000.0
    }

    /// Nothing, for a report that no player could have made.
    pub fn avatar(&self) -> Option<Avatar> {
        self.avatar.get().filter(|_| self.items.len() <= MOST_ITEMS)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ItemReport {
    pub id: Id,
    pub anchor: ItemAnchor,
    pub pose: PackedPose,
    parts: [u8; 4],
}

/// What an item is measured from. While it keeps still on that, it need not be sent.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ItemAnchor {
    World,
    Body,
    LeftHand,
    RightHand,
}

impl ItemAnchor {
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
    pub fn new(id: Id, anchor: ItemAnchor, pose: Pose, parts: GunParts, avatar: &Avatar) -> Self {
        let parts =
            [parts.slide, parts.handle, parts.trigger, parts.selector].map(|it| pack_byte(it, 1.0));
        Self { id, anchor, pose: PackedPose::new(pose.within(anchor.on(avatar))), parts }
    }

    pub fn unpack(&self, avatar: &Avatar) -> (Pose, GunParts) {
        let [slide, handle, trigger, selector] = self.parts.map(|it| unpack_byte(it, 1.0));
        (self.anchor.on(avatar) * self.pose.get(), GunParts { slide, handle, trigger, selector })
    }
}
