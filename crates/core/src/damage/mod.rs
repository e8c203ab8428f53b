//! The one damage path: whatever hurts sends [`Damage`], and whatever can be hurt has
//! [`Health`].

mod hit_box;

pub use hit_box::{HitBox, HitBoxes, Hull, Shield, Victim, Zone};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::id::Id;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Projectile>()
        .add_message::<Damage>()
        .add_message::<Fell>()
        .add_message::<Sedation>()
        .add_message::<ThrownHit>()
        .init_resource::<FriendlyFire>()
        .init_resource::<HitBoxes>();
}

/// A round that the authority has accepted: an instant ray, still to be traced.
#[derive(Message, Clone, Copy, Debug)]
pub struct Projectile {
    /// A player or a guard.
    pub by: Id,
    pub from: Vec3,
    /// Its direction, as long as its range.
    pub travel: Vec3,
    pub damage: f32,
    /// For a dart, the seconds that it takes to put a guard to sleep.
    pub sedates_in: Option<f32>,
    pub seen_at: f64,
    /// What it hit on its shooter's screen.
    pub saw_hit: Option<(Id, Zone)>,
}

/// A dart has gone home.
#[derive(Message, Clone, Copy, Debug)]
pub struct Sedation {
    pub target: Id,
    pub seconds: f32,
}

/// A thrown item has struck something, says the player whom the authority knows to have thrown it.
#[derive(Message, Clone, Copy, Debug)]
pub struct ThrownHit {
    pub by: Id,
    pub target: Id,
    pub zone: Zone,
    pub pos: Vec3,
    pub velocity: Vec3,
    pub kilograms: f32,
    pub seen_at: f64,
}

/// Someone has met the ground at this many metres a second.
#[derive(Message, Clone, Copy, Debug)]
pub struct Fell {
    pub who: Id,
    pub pos: Vec3,
    pub speed: f32,
    pub is_rolled: bool,
}

#[derive(Message, Clone, Copy, Debug)]
pub struct Damage {
    pub target: Id,
    pub cause: Cause,
    pub zone: Zone,
    /// Before the multipliers for zone and direction.
    pub amount: f32,
    pub pos: Vec3,
    /// The way that it was travelling.
    pub dir: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Round,
    Blow,
    Takedown,
    Fall,
    HeavyLanding,
    Dart,
}

/// What a player struck with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blow {
    Fist,
    Gun,
    /// Their whole weight, at speed.
    Body,
}

/// What a hit does besides its damage. A flinch is named for the way that the body is thrown.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Reaction {
    FlinchBack,
    FlinchForward,
    FlinchLeft,
    FlinchRight,
    SpoiledAim,
    Stumble,
    Stagger,
}

impl Reaction {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Health {
    pub victim: Victim,
    pub current: f32,
    pub full: f32,
    /// 0..1: how far a partner has got with reviving a player who is down.
    pub revival: f32,
    /// A guard who has been choked is down with its health whole.
    pub is_unconscious: bool,
}

impl Health {
    pub fn new(victim: Victim, full: f32) -> Self {
        Self { victim, current: full, full, revival: 0.0, is_unconscious: false }
    }

    pub fn is_down(&self) -> bool {
        self.current <= 0.0 || self.is_unconscious
    }

    pub fn share(&self) -> f32 {
        self.current / self.full.max(f32::EPSILON)
    }
}

/// Whether players' rounds hurt other players.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct FriendlyFire(pub bool);
