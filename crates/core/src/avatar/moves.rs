//! The state of a player's moves, as far as other crates and other players see it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{id::Id, math::Side};

#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Ground,
    Air,
    Slide,
    /// Running on a wall, or pulling up onto a ledge.
    Wall,
    Glide,
    Grapple,
    Hover,
    Down,
    /// Held by a hand.
    Climb,
    Vault,
    Zip,
}

#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Mass {
    #[default]
    Default,
    Light,
    Heavy,
}

/// Each is 0..1.
#[derive(Component, Clone, Copy, Debug)]
pub struct Meters {
    /// For wall jumps, hovering and the cloak.
    pub power: f32,
    pub glide_power: f32,
}

impl Default for Meters {
    fn default() -> Self {
        Self { power: 1.0, glide_power: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moves {
    pub mode: Mode,
    pub mass: Mass,
    pub rope: Option<Rope>,
    /// The attitude of the glider, while it is open.
    pub wings: Option<Quat>,
    /// Out of the wall that is being run on.
    pub wall: Option<Vec3>,
    /// Crouched at all, or about to be.
    pub is_sneaking: bool,
    /// Over the ground, in metres a second.
    pub speed: f32,
    /// Of the step cycle, 0..1, and the seconds from one footfall to the next.
    pub step_phase: f32,
    pub step_time: f32,
    /// How well the cloak hides them, 0..1.
    #[serde(default)]
    pub cloak: f32,
    /// Standing on a solid that can move, such as a lift.
    #[serde(default)]
    pub is_riding: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rope {
    pub hand: Side,
    pub node: Vec3,
    /// The player who is the node, if one is.
    pub partner: Option<Id>,
    /// Metres, unstretched, and how many of them are to spare.
    pub length: f32,
    pub slack: f32,
}
