//! A courier's hands and belt, and what is in them.

use bevy::prelude::*;
use parapet_core::{
    avatar::Socket,
    grip::Offer,
    id::PlayerId,
    input::HandControls,
    math::{Pose, Side, Sided},
};

use super::{ease::Ease, swing::ThrowHistory};
use crate::data::GunDefinition;

#[derive(Component, Default, Deref, DerefMut)]
pub struct Hands(Sided<Hand>);

impl Hands {
    /// The hand that is on that socket of that item.
    pub fn on(&self, item: Entity, socket: Socket) -> Option<Side> {
        (Side::BOTH.into_iter()).find(|&side| self[side].hold == Some(Hold { item, socket }))
    }

    /// The hand that bears a gun's weight, and where it holds it.
    pub(crate) fn carrier(&self, gun: Entity) -> Option<(Side, Socket)> {
        [Socket::Grip, Socket::Foregrip]
            .into_iter()
            .find_map(|socket| Some((self.on(gun, socket)?, socket)))
    }

    /// The gun whose weight that hand bears.
    pub fn gun_in(&self, side: Side) -> Option<Entity> {
        let gun = self[side].hold?.item;
        (self.carrier(gun)?.0 == side).then_some(gun)
    }

    pub fn item_in(&self, side: Side) -> Option<Entity> {
        self[side].hold.map(|hold| hold.item)
    }

    /// Which hands are on an item, and so feel what it does.
    pub(crate) fn touching(&self, item: Entity) -> Sided<bool> {
        Sided::from_fn(|side| self[side].hold.is_some_and(|hold| hold.item == item))
    }

    /// Where that hand would have a magazine if nothing were in the way.
    pub(crate) fn magazine_pose(&self, side: Side, design: &GunDefinition) -> Pose {
        self[side].pose * design.socket(Socket::Hold, side).inverse()
    }

    /// The pouch or the holster that the hand would draw from if it closed now.
    pub fn belt_in_reach(&self, side: Side, belt: &Belt) -> Option<Vec3> {
        match self[side].reach? {
            Reach::Pouch => self.gun_in(side.other()).map(|_| belt.pouch.pos),
            Reach::Holster(slot) => Some(belt.holsters[slot].pose.pos),
            _ => None,
        }
    }

    /// The loose item that the hand would take if it closed now.
    pub fn loose_item_in_reach(&self, side: Side) -> Option<Entity> {
        match self[side].reach? {
            Reach::Loose { item, .. } | Reach::Joined(item) => Some(item),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Hand {
    pub(crate) hold: Option<Hold>,
    /// Where the controller is, or where a wall has stopped it, turned so that what it holds
    /// points along the controller's aim.
    pub(crate) pose: Pose,
    /// That turn, which an empty glove leaves out.
    pub(crate) aim_correction: Quat,
    pub(crate) grip: AnalogButton,
    pub(crate) trigger: AnalogButton,
    /// The controller's own grip, which `grip` follows unless it is latched shut.
    pub(crate) lever: AnalogButton,
    pub(crate) is_latched: bool,
    /// Seconds since it closed on nothing. None while it is open, or once it has taken something.
    pub(crate) closed_for: Option<f32>,
    /// Metres that it has dragged a thing since the last scrape.
    pub(crate) dragged: f32,
    pub(crate) reach: Option<Reach>,
    /// The last tracked pose, in the body's frame.
    pub(crate) on_body: Pose,
    pub(crate) was_tracked: bool,
    pub(crate) swing: ThrowHistory,
    pub(crate) ease: Ease,
}

impl Hand {
    pub(crate) fn pointing(&self) -> Vec3 {
        HandControls::at(self.pose).pointer().forward()
    }

    /// The grip pose of the real hand.
    pub(crate) fn glove(&self) -> Pose {
        self.pose * Pose::turned(self.aim_correction.inverse())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    pub item: Entity,
    pub socket: Socket,
}

/// An analogue control, read as a switch.
#[derive(Clone, Copy, Default)]
pub struct AnalogButton {
    pub amount: f32,
    pub is_closed: bool,
    pub(crate) was_closed: bool,
}

impl AnalogButton {
    pub fn just_closed(self) -> bool {
        self.is_closed && !self.was_closed
    }

    pub fn just_opened(self) -> bool {
        !self.is_closed && self.was_closed
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Reach {
    /// A part of the gun that the other hand carries.
    Part(Hold),
    /// The magazine in that gun.
    Well(Entity),
    /// What the other hand holds, other than a gun.
    Passed(Entity),
    /// The other end of the heavy thing that the other hand holds.
    Joined(Entity),
    /// A hold, a handle or a person.
    Offered(Offer),
    Pouch,
    Holster(usize),
    /// It lies free, flies, or is in a partner's hand.
    Loose {
        item: Entity,
        is_pulled: bool,
        /// The partner who is holding it out.
        giver: Option<PlayerId>,
    },
}

#[derive(Component, Default)]
pub struct Belt {
    pub pouch: Pose,
    /// Both hips, then both shoulders.
    pub holsters: [Holster; 4],
}

#[derive(Default)]
pub struct Holster {
    pub pose: Pose,
    /// A gun, or a small thing.
    pub item: Option<Entity>,
}
