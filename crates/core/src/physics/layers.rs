//! The collision layers.

use bevy_rapier3d::prelude::{CollisionGroups, Group};

/// Stops bodies, hands, rounds and loose things.
pub const SOLID: Group = Group::GROUP_1;
/// The same, but sight and rounds pass through it.
pub const GLASS: Group = Group::GROUP_2;
const LOOSE: Group = Group::GROUP_3;
/// The parts of a ragdoll.
pub const TORSO: Group = Group::GROUP_4;
pub const LIMB: Group = Group::GROUP_5;

/// Stops loose things and hides what is behind it from a reach. Bodies and hands pass through.
pub const THIN: Group = Group::GROUP_6;

/// For a thing that hits solids and its own kind, and is never in a player's way.
pub fn loose_groups() -> CollisionGroups {
    CollisionGroups::new(LOOSE, SOLID | GLASS | THIN | LOOSE)
}
