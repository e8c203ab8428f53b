//! The parts of a player that more than one crate reads.

use bevy::prelude::*;
use bevy_rapier3d::parry::shape::Capsule;
use serde::{Deserialize, Serialize};

use crate::{Controls, Id, IdMint, LevelRules, Mass, Meters, Mode, Moves, PlayerId, Pose, Sided};

/// The player at this machine.
#[derive(Component, Default)]
#[require(Avatar, Body, Mass, Meters, Mode, Origin, Stance, Velocity)]
pub struct LocalPlayer;

/// A player as drawn, in world space. Everyone in the game has one.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Avatar {
    pub feet: Vec3,
    /// As [`Body::heading`].
    pub heading: f32,
    pub head: Pose,
    pub hands: Sided<DrawnHand>,
    pub moves: Moves,
    pub build: Build,
}

impl Avatar {
    pub fn holds(&self, item: Id) -> bool {
        [self.hands.left, self.hands.right]
            .iter()
            .any(|hand| hand.holding.is_some_and(|it| it.0 == item))
    }

    /// Between the shoulder blades, where a partner's grapple takes hold.
    pub fn harness(&self) -> Vec3 {
        self.feet.lerp(self.head.pos, 0.8)
    }
}

/// What another player is called. Empty if they gave no name.
#[derive(Component, Clone, Debug, Default, Deref)]
pub struct Callsign(pub String);

/// Tells a player from any other in one game, whatever they are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerKey(pub [u8; 16]);

/// On a server, what a player will be known by if they leave and come back.
#[derive(Component, Clone, Copy, Debug)]
pub struct KnownBy(pub Option<PlayerKey>);

/// On a server, a player whose game is loading or has stalled. Nobody waits for them or sees them.
#[derive(Component)]
pub struct Stalled;

/// A player's calibrated size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// Standing.
    pub eye_height: f32,
    /// Their arms' length, as a share of the average for that height.
    pub arm_scale: f32,
}

impl Build {
    pub const EYE_HEIGHTS: std::ops::RangeInclusive<f32> = 0.5..=2.5;
    pub const ARM_SCALES: std::ops::RangeInclusive<f32> = 0.75..=1.3;
}

/// The local player's height or arms have been measured into the settings, to be saved.
#[derive(Message, Clone, Copy, Debug)]
pub struct Measured;

impl Default for Build {
    fn default() -> Self {
        Self { eye_height: Controls::EYE_HEIGHT, arm_scale: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DrawnHand {
    pub pose: Pose,
    pub holding: Option<(Id, Socket)>,
    pub fingers: FingerPose,
    /// 0..1. The index finger follows it.
    pub trigger: f32,
}

/// The part of an item that a hand is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Socket {
    Grip,
    Foregrip,
    /// The charge handle, or a pistol's slide.
    Handle,
    /// A magazine or a round.
    Hold,
}

/// Each is an animation of that name in the hand models.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FingerPose {
    #[default]
    Open,
    Fist,
    GunGrip,
    PistolSupport,
    PistolSlide,
    PistolMagazine,
    ForegripVertical,
    Handguard,
    ChargeHandle,
    LongMagazine,
}

impl FingerPose {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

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

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Stance {
    pub build: Build,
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

/// Where the local player last stood well clear of an edge, and the glide power that they had.
#[derive(Component, Clone, Copy, Debug)]
pub struct SafeRoof {
    pub feet: Vec3,
    pub glide_power: f32,
}

/// Asks for the local player's feet to be moved here, behind a fade.
#[derive(Message, Clone, Copy, Debug)]
pub struct Relocate(pub Vec3);

/// The local player's place among those who start side by side, from 0.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Seat(pub u8);

impl Seat {
    pub const COUNT: u8 = 4;
    const SPACING: f32 = 0.9;

    pub fn beside(self, first: Pose) -> Pose {
        first * Pose::at(Vec3::X * Self::SPACING * f32::from(self.0))
    }
}

/// Puts this machine's player at the level's start.
pub fn spawn_local_player(world: &mut World, player: PlayerId, seat: Seat) {
    let start = seat.beside(world.resource::<LevelRules>().start);
    let body = Body { feet: start.pos, heading: start.yaw(), ..default() };
    world.insert_resource(player);
    world.insert_resource(seat);
    world.insert_resource(IdMint::for_player(player));
    world.spawn((
        LocalPlayer,
        Id::from(player),
        Origin(start),
        body,
        SafeRoof { feet: start.pos, glide_power: 1.0 },
    ));
}
