//! Who a player is, and whether they are in play.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// What another player is called. Empty if they gave no name. It is sparse for the same reason as
/// `LocalPlayer`.
#[derive(Component, Clone, Debug, Default, Deref)]
#[component(storage = "SparseSet")]
pub struct DisplayName(pub String);

/// Tells a player from any other in one game, whatever they are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerKey(pub [u8; 16]);

/// On a server, what a player will be known by if they leave and come back.
#[derive(Component, Clone, Copy, Debug)]
pub struct RejoinKey(pub Option<PlayerKey>);

/// On a server, a player whose game is loading or has stalled. Nobody waits for them or sees them.
#[derive(Component)]
pub struct Stalled;
