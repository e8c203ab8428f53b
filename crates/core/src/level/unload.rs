//! Takes a level away.

use bevy::prelude::*;

use crate::schedule::UnloadLevel;

/// The entity goes when the level does. Whatever has a `Pose` or an `Id` has this too.
#[derive(Component, Clone, Copy, Default)]
pub struct LevelScoped;

/// Each crate first keeps or forgets what it needs to, in [`UnloadLevel`].
pub fn unload_level(world: &mut World) {
    world.run_schedule(UnloadLevel);
    let mut scoped = world.query_filtered::<Entity, With<LevelScoped>>();
    for entity in scoped.iter(world).collect::<Vec<_>>() {
        // It may have gone with another.
        world.try_despawn(entity).ok();
    }
}
