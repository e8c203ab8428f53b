//! What every guard's AI reads besides the guard itself.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{id::Id, physics::Solids, random::GameRng, settings::Difficulty, time::Clock};

use crate::data::{AwarenessTuning, DifficultyScale, GuardTuning, RouteTuning, TacticsTuning};

/// Seconds in one tick.
pub const DT: f32 = Clock::TICK as f32;

/// Since the level began.
#[derive(Resource, Default)]
pub struct Ticks(pub usize);

/// What every guard's thinking needs.
#[derive(SystemParam)]
pub struct AiContext<'w, 's> {
    pub tuning: Res<'w, GuardTuning>,
    pub awareness: Res<'w, AwarenessTuning>,
    pub tactics: Res<'w, TacticsTuning>,
    pub ticks: Res<'w, Ticks>,
    pub routes: Res<'w, RouteTuning>,
    pub difficulty: Res<'w, Difficulty>,
    pub solids: Solids<'w, 's>,
    pub rng: ResMut<'w, GameRng>,
}

impl AiContext<'_, '_> {
    pub fn difficulty_scale(&self) -> &DifficultyScale {
        self.tuning.difficulty_scale(*self.difficulty)
    }

    /// True for one tick in that many seconds. Guards take turns, which spreads the work.
    pub fn is_turn_of(&self, guard: Id, seconds: f32) -> bool {
        let period = (seconds / DT).max(1.0) as usize;
        self.ticks.0 % period == (guard.phase() * period as f64) as usize
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.solids.opaque_ray(from, to - from).is_none()
    }
}
