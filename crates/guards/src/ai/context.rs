//! What every guard's AI reads besides the guard itself.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{physics::Solids, random::GameRng, settings::Difficulty, time::Clock};

use crate::data::{DifficultyScale, GuardTuning, RouteTuning};

/// Seconds in one tick.
pub const DT: f32 = Clock::TICK as f32;

/// What every guard's thinking needs.
#[derive(SystemParam)]
pub struct AiContext<'w, 's> {
    pub tuning: Res<'w, GuardTuning>,
    pub routes: Res<'w, RouteTuning>,
    pub difficulty: Res<'w, Difficulty>,
    pub solids: Solids<'w, 's>,
    pub rng: ResMut<'w, GameRng>,
}

impl AiContext<'_, '_> {
    pub fn difficulty_scale(&self) -> &DifficultyScale {
        self.tuning.difficulty_scale(*self.difficulty)
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.solids.opaque_ray(from, to - from).is_none()
    }
}
