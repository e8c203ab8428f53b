//! Whatever comes into the game with a frame, besides the local player's controls.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::controls::Controls;
use crate::{
    avatar::BodySize,
    id::PlayerId,
    item::{GunName, ThingName},
    math::Side,
    settings::Settings,
};

/// One that is about a player is about the local player, unless it is inside [`Self::For`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum GameCommand {
    /// Adds a courier to a solo game, at the last checkpoint.
    AddCourier(PlayerId),
    /// Gives a command to that courier.
    For(PlayerId, Box<Self>),
    /// Writes a courier's controls.
    Controls(Controls),
    Settings(Settings),
    /// Puts the player's feet here.
    Place(Vec3),
    Velocity(Vec3),
    EyeHeight(f32),
    /// Puts a loaded gun in a hand.
    Give {
        side: Side,
        gun: GunName,
    },
    /// Adds a solid box, by centre and full size.
    Block {
        pos: Vec3,
        size: Vec3,
    },
    /// Adds a thing, which falls unless it has a floor.
    Prop {
        kind: ThingName,
        pos: Vec3,
    },
    /// Adds a grapple node.
    Node(Vec3),
    /// Adds a guard, who stands at this post. `yaw` is in degrees, to the left of −Z.
    Guard {
        kind: Arc<str>,
        pos: Vec3,
        yaw: f32,
        blind: bool,
    },
    /// Asks for everyone to go to the level of that name.
    Travel(String),
    /// Takes the player back to the last checkpoint.
    ToCheckpoint,
    /// Takes the player back to where they last stood clear of an edge.
    ToSafeRoof,
    /// Takes the player to that partner.
    Regroup(PlayerId),
    /// Measures the player as they now stand or sit.
    Measure,
    OpenMenu,
    CloseMenu,
    /// Starts the level's lessons from the first.
    BeginLessons,
    EndLessons,
    /// Replaces a tuning file.
    Retune {
        path: String,
        text: String,
    },
}

impl GameCommand {
    /// Metres from the world's centre.
    const FARTHEST: f32 = 100_000.0;
    /// Metres a second.
    const FASTEST: f32 = 1000.0;

    pub fn for_courier(self, player: PlayerId) -> Self {
        Self::For(player, self.into())
    }

    /// What is asked, whoever it is for.
    pub fn unaddressed(&self) -> &Self {
        match self {
            Self::For(_, command) => command,
            command => command,
        }
    }

    /// Names a number that is absurd.
    pub fn check(&self) -> Result<(), String> {
        let within = |name: &str, vector: Vec3, limit: f32| {
            if vector.is_finite() && vector.abs().max_element() <= limit {
                Ok(())
            } else {
                Err(format!("{name}: {vector} is outside ±{limit}"))
            }
        };
        match *self {
            Self::Place(feet) => within("place", feet, Self::FARTHEST),
            Self::Prop { pos, .. } => within("prop.pos", pos, Self::FARTHEST),
            Self::Node(pos) => within("node", pos, Self::FARTHEST),
            Self::Guard { yaw, .. } if !(-3600.0..=3600.0).contains(&yaw) => {
                Err(format!("guard.yaw: {yaw} is outside ±3600"))
            }
            Self::Guard { pos, .. } => within("guard.pos", pos, Self::FARTHEST),
            Self::Velocity(velocity) => within("velocity", velocity, Self::FASTEST),
            Self::EyeHeight(height) if !BodySize::EYE_HEIGHTS.contains(&height) => {
                Err(format!("eye_height: {height} is outside {:?}", BodySize::EYE_HEIGHTS))
            }
            Self::Block { size, .. } if size.min_element() <= 0.0 => {
                Err(format!("block.size: {size} must be above zero on each axis"))
            }
            Self::Block { pos, size } => within("block.pos", pos, Self::FARTHEST).and(within(
                "block.size",
                size,
                Self::FARTHEST,
            )),
            Self::AddCourier(PlayerId(0)) => Err("add_courier: players count from 1".into()),
            Self::For(_, ref command) if matches!(**command, Self::For(..)) => {
                Err("for: one cannot be inside another".into())
            }
            Self::For(_, ref command) => command.check(),
            Self::Controls(ref controls) => controls.check(),
            Self::Settings(ref settings) => settings.check(),
            _ => Ok(()),
        }
    }
}

/// The present frame's commands, whoever they are for.
#[derive(Resource, Default, Deref)]
pub struct GameCommands(pub(crate) Vec<GameCommand>);
