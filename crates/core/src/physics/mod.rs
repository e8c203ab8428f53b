//! Rapier, which runs on the world's tick, and the level's solids.

mod air;
mod body;
mod index;
mod layers;
mod moving;
mod solids;
mod sweep;

pub use air::{Acoustics, Air, AirGoal, AirMap, AirPath, AirSearch, SearchProgress};
pub use body::DynamicBody;
pub use index::SpatialIndex;
pub use layers::{GLASS, LIMB, SOLID, THIN, TORSO, loose_groups};
pub use moving::{CargoMoved, MovingSolid, SupportLost, moving_box};
pub use solids::{Contact, Probes, SolidBox, Solids};
pub use sweep::ball;

use bevy::{
    ecs::schedule::ScheduleCleanupPolicy, prelude::*,
    transform::systems::propagate_parent_transforms,
};
use bevy_rapier3d::{
    plugin::systems::{apply_scale, on_change_context},
    prelude::*,
};

use crate::{level::LevelScoped, math::Pose, schedule::WorldFixedUpdate, time::Clock};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Time>()
        .init_resource::<Probes>()
        .add_message::<CargoMoved>()
        .add_message::<SupportLost>()
        .insert_resource(TimestepMode::Fixed { dt: Clock::TICK as f32, substeps: 1 })
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_schedule(WorldFixedUpdate))
        .add_plugins(air::plugin);
    // No body has a parent, a child, a scale or a second world, so these would go over every model or
    // solid for nothing.
    let policy = ScheduleCleanupPolicy::RemoveSystemsOnly;
    app.remove_systems_in_set(WorldFixedUpdate, propagate_parent_transforms, policy)
        .and(app.remove_systems_in_set(WorldFixedUpdate, apply_scale, policy))
        .and(app.remove_systems_in_set(WorldFixedUpdate, on_change_context, policy))
        .expect("Rapier has added them");
}

/// A box that never moves by itself, on the layer `SOLID`, `GLASS` or `THIN`.
pub fn static_box(pose: Pose, size: Vec3, layer: Group) -> impl Bundle {
    (
        LevelScoped,
        SolidBox { pose, half_size: size / 2.0 },
        // With no `Transform`, Bevy does not look it over for movement in every frame.
        GlobalTransform::from(Transform::from(pose)),
        Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
        CollisionGroups::new(layer, Group::ALL),
    )
}
