//! What a level puts in the world for other crates to bring to life.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;
use serde::Deserialize;

use crate::{GunName, Id, Pose};

#[derive(Resource, Clone, Copy, Debug)]
pub struct LevelRules {
    /// Where the first player's feet begin.
    pub start: Pose,
    /// Where they come back to when everyone is down: the start, until another is reached.
    pub checkpoint: Pose,
    /// Whatever falls below this height is lost.
    pub lost_below: f32,
}

/// A gun that lies here at the start, loaded.
#[derive(Component, Clone, Debug)]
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
#[require(crate::Avatar)]
pub struct Mirror(pub Pose);

/// Where the menu hangs in a level, read from its +Z.
#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct Board;

/// Present while play is about to go to another level.
#[derive(Resource, Default)]
pub struct Departure {
    /// 0 clear to 1 black.
    pub fade: f32,
}

/// Present while a large level is on its way from the host.
#[derive(Resource, Clone, Copy)]
pub struct LevelDownload {
    pub percent: u8,
}

/// Takes away the level, and everyone and everything in it.
pub fn clear_level(world: &mut World) {
    type IsInLevel = Or<(With<Pose>, With<Id>, With<Collider>, With<GunPlacement>, With<Mirror>)>;

    world.insert_resource(crate::CoreRecord::default());
    for thing in world.query_filtered::<Entity, IsInLevel>().iter(world).collect::<Vec<_>>() {
        // A body goes with the item that it moves.
        world.try_despawn(thing).ok();
    }
}
