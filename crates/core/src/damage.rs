//! The one damage path: whatever hurts sends [`Damage`], and whatever can be hurt has
//! [`Health`].

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Id, PlayerId};

pub fn plugin(app: &mut App) {
    app.add_message::<Projectile>().add_message::<Damage>().init_resource::<FriendlyFire>();
}

/// A round that the authority has accepted: an instant ray, still to be traced.
#[derive(Message, Clone, Copy, Debug)]
pub struct Projectile {
    pub by: PlayerId,
    pub from: Vec3,
    /// Its direction, as long as its range.
    pub travel: Vec3,
    pub damage: f32,
    pub seen_at: f64,
}

#[derive(Message, Clone, Copy, Debug)]
pub struct Damage {
    pub target: Id,
    pub cause: Cause,
    pub zone: Zone,
    /// Before the zone's multiplier.
    pub amount: f32,
    pub pos: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Zone {
    Head,
    Torso,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Round,
    HeavyLanding,
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Health {
    pub current: f32,
    pub full: f32,
}

impl Health {
    pub fn new(full: f32) -> Self {
        Self { current: full, full }
    }

    pub fn is_down(&self) -> bool {
        self.current <= 0.0
    }
}

/// Whether players' rounds hurt other players.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct FriendlyFire(pub bool);
