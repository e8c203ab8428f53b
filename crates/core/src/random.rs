//! Gameplay's one source of randomness.

use bevy::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng};

#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Seed(pub u64);

/// All of gameplay's randomness. The view must not draw from it, or replays would differ.
#[derive(Resource, Deref, DerefMut)]
pub struct GameRng(ChaCha8Rng);

impl FromWorld for GameRng {
    fn from_world(world: &mut World) -> Self {
        Self(ChaCha8Rng::seed_from_u64(world.get_resource_or_init::<Seed>().0))
    }
}
