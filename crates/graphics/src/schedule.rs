//! The system sets in which the game is drawn, all in `PostUpdate`.

use bevy::prelude::*;

/// Follows the game, after its frame and before anything is drawn.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draw;

/// In this order, within [`Draw`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum EnvironmentSystems {
    Sky,
    Scenery,
    Light,
    Cameras,
}

/// Puts the window's camera at the player's head.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FollowHead;
