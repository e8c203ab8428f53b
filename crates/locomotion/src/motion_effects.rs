//! What motion does to the senses: the comfort vignette, and the noise of the wind.

use bevy::prelude::*;
use parapet_core::time::ease_fraction;

use crate::mover::Moving;

#[derive(Component, Default)]
pub struct MotionEffects {
    /// 0 open to 1 as narrow as it goes.
    pub vignette: f32,
    /// 0 silent to 1.
    pub wind_noise: f32,
    /// The velocity, a moment late. How far it trails measures acceleration at any frame rate,
    /// and a sudden change counts for as much as it changed.
    trailing: Vec3,
}

pub fn update_motion_effects(moving: &Moving, effects: &mut MotionEffects) {
    let (tuning, dt, velocity) = (&moving.tuning.senses, moving.clock.dt, **moving.me.velocity);
    effects.trailing = effects.trailing.lerp(velocity, ease_fraction(dt, tuning.memory.0));
    let acceleration = velocity.distance(effects.trailing) / tuning.memory.0.max(f32::EPSILON);
    let turning =
        moving.comfort.turning(moving.input.turn).abs() * f32::from(moving.settings.smooth_turn);
    let wanted = tuning
        .vignette_by_acceleration
        .at(acceleration)
        .max(turning * moving.comfort.turn_vignette.0)
        * moving.settings.vignette;
    let ease = if wanted > effects.vignette { tuning.closes } else { tuning.opens };
    effects.vignette = effects.vignette.lerp(wanted, ease_fraction(dt, ease.0));
    effects.wind_noise = tuning.wind_by_speed.at(effects.trailing.length());
}
