//! The parts of a courier's body that more than one crate reads.

use bevy::prelude::*;
use bevy_rapier3d::parry::shape::Capsule;

use crate::{avatar::BodySize, id::PlayerId, math::Pose};

/// That courier's height or arms have been measured into their settings.
#[derive(Message, Clone, Copy, Debug)]
pub struct Measured(pub PlayerId);

/// The play space: the real floor, placed in the world.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub struct Origin(pub Pose);

/// The upright capsule that collides. It is a separate point from the origin and the head.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Body {
    pub feet: Vec3,
    /// The way the hips face: radians about +Y, with zero along −Z.
    pub heading: f32,
    pub height: f32,
    pub radius: f32,
    /// Metres above the feet at which the capsule starts. Anything lower is stepped over.
    pub step_height: f32,
    /// Metres by which the origin is still above the feet, while it glides over a step.
    pub step_lag: f32,
}

impl Body {
    /// The capsule, and where its centre is.
    pub fn capsule(&self) -> (Capsule, Vec3) {
        let length = (self.height - self.step_height).max(2.0 * self.radius);
        let capsule = Capsule::new_y(length / 2.0 - self.radius, self.radius);
        let centre = self.feet + Vec3::Y * (self.step_height + length / 2.0);
        (capsule, centre)
    }

    /// The centre of the capsule's top. Unlike the head, it is never in or beyond a wall.
    pub fn neck(&self) -> Vec3 {
        self.feet + Vec3::Y * (self.height - self.radius)
    }
}

/// Metres a second. Every move adjusts this one value.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub struct Velocity(pub Vec3);

/// The level velocity that the stick asks for, whatever is in the way.
#[derive(Component, Clone, Copy, Debug, Default, Deref)]
pub struct WantedVelocity(pub Vec3);

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Stance {
    pub build: BodySize,
    /// Metres by which a seated player's origin is raised, so that they stand.
    pub lift: f32,
    /// 0 standing to 1 fully crouched.
    pub crouch: f32,
    /// Metres by which the crouch button has lowered the origin.
    pub stoop: f32,
    /// From the eyes to where the skull turns on the neck, in the head's frame.
    pub head_joint: Vec3,
    /// 0 clear to 1 black.
    pub fade: f32,
}

impl Stance {
    /// The height over the floor of a head that is at `head` in the play space.
    pub fn eyes_over_floor(&self, head: Pose) -> f32 {
        head.pos.y + self.lift - self.stoop
    }
}

/// Where a courier last stood well clear of an edge, and the glide power that they had.
#[derive(Component, Clone, Copy, Debug)]
pub struct SafeRoof {
    pub feet: Vec3,
    pub glide_power: f32,
}

/// A courier's place among those who start side by side, from 0.
#[derive(Component, Clone, Copy, Debug)]
pub struct SpawnSlot(pub u8);

impl SpawnSlot {
    pub const COUNT: u8 = 4;
    const SPACING: f32 = 0.9;

    pub fn beside(self, first: Pose) -> Pose {
        first * Pose::at(Vec3::X * Self::SPACING * f32::from(self.0))
    }
}

/// Asks for a courier's feet to be moved, behind a fade.
#[derive(Message, Clone, Copy, Debug)]
pub struct Relocate {
    pub player: PlayerId,
    pub feet: Vec3,
    /// It is the player's own way of moving, and no return or rescue.
    pub is_teleport: bool,
}

impl Relocate {
    pub fn to(feet: Vec3, player: PlayerId) -> Self {
        Self { player, feet, is_teleport: false }
    }
}
