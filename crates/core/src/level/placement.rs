//! What a level puts in the world for other crates to bring to life.

use bevy::prelude::*;
use serde::Deserialize;

use super::unload::LevelScoped;
use crate::{avatar::Avatar, id::Id, item::GunName, math::Pose};

/// A gun that lies here at the start, loaded.
#[derive(Component, Clone, Debug)]
#[require(LevelScoped)]
pub struct GunPlacement {
    pub gun: GunName,
    pub pose: Pose,
    pub gun_id: Id,
    pub magazine_id: Id,
}

#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct TargetPlacement(pub TargetKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum TargetKind {
    /// Falls when its health is gone, and rises again.
    Falling,
    /// Stays up, and shows where it was hit.
    Scoring,
}

/// Breakable glass, of this size. It stops bodies and not sight.
#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct Pane(pub Vec3);

/// Refills the pouch of whoever stands by it.
#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct SupplyCrate;

/// A point that the grapple can hook.
#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct GrappleNode;

/// A box that accelerates whoever is in it.
#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct Wind {
    pub size: Vec3,
    /// In the world's frame.
    pub acceleration: Vec3,
}

/// A ring in its own XY plane, which speeds a glider up and refills it.
#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct BoostRing {
    pub radius: f32,
}

/// A frame, faced from its +Z, behind which a double reflects the player.
#[derive(Component, Clone, Copy, Debug)]
#[require(Avatar, LevelScoped)]
pub struct Mirror(pub Pose);

/// Where the menu hangs in a level, read from its +Z.
#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct MenuBoard;
