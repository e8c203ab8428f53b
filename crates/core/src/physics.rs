//! Runs Rapier on the world's tick.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::{Clock, Pose, Tick, solids::SolidBox};

pub(crate) const SOLID: Group = Group::GROUP_1;
pub(crate) const GLASS: Group = Group::GROUP_2;
const LOOSE: Group = Group::GROUP_3;
const TORSO: Group = Group::GROUP_4;
const LIMB: Group = Group::GROUP_5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Time>()
        .insert_resource(TimestepMode::Fixed { dt: Clock::TICK as f32, substeps: 1 })
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_schedule(Tick));
}

/// A box that stops bodies, hands, rounds and loose things.
pub fn solid_box(pose: Pose, size: Vec3) -> impl Bundle {
    barrier(pose, size, SOLID)
}

/// The same, but sight and rounds pass through it.
pub fn glass_box(pose: Pose, size: Vec3) -> impl Bundle {
    barrier(pose, size, GLASS)
}

fn barrier(pose: Pose, size: Vec3, group: Group) -> impl Bundle {
    (
        SolidBox { pose, half_size: size / 2.0 },
        // With no `Transform`, Bevy does not look it over for movement in every frame.
        GlobalTransform::from(Transform::from(pose)),
        Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
        CollisionGroups::new(group, Group::ALL),
    )
}

/// For a thing that hits solids and its own kind, and is never in a player's way.
pub fn loose_groups() -> CollisionGroups {
    CollisionGroups::new(LOOSE, SOLID | GLASS | LOOSE)
}

/// For a part of a falling body. Limbs hit torsos and not each other, since they start crossed.
pub fn limp_groups(is_limb: bool) -> CollisionGroups {
    let (own, other) = if is_limb { (LIMB, TORSO) } else { (TORSO, LIMB) };
    CollisionGroups::new(own, SOLID | GLASS | other)
}
