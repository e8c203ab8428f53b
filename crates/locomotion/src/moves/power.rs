//! The meter that wall jumps, hovering and the cloak share.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Meters, Mode},
    units::Seconds,
};

use crate::mover::Moving;

#[derive(Component, Default)]
pub struct PowerDrain {
    /// Seconds since any was spent.
    rested: f32,
    /// From empty to full, while it makes up what the cloak has spent.
    pub slow_refill: Option<Seconds>,
    pub is_cloaked: bool,
}

impl PowerDrain {
    pub fn spend(&mut self, meters: &mut Meters, amount: f32) {
        meters.power = (meters.power - amount).max(0.0);
        self.rested = 0.0;
    }
}

/// In the air it comes back more slowly than any fall loses height, so no wall goes on for ever.
pub fn restore_power(moving: &mut Moving, drain: &mut PowerDrain) {
    let (tuning, dt) = (&moving.tuning.power, moving.clock.dt);
    if *moving.me.mode == Mode::Hover || drain.is_cloaked {
        return;
    }
    drain.rested += dt;
    let refill = match moving.is_standing() {
        true => tuning.refill_on_ground,
        false if drain.rested > tuning.delay_in_air.0 => tuning.refill_in_air,
        false => return,
    };
    let slowest = drain.slow_refill.map_or(f32::EPSILON, |it| it.0);
    moving.me.meters.power = (moving.me.meters.power + dt / refill.0.max(slowest)).min(1.0);
    drain.slow_refill.take_if(|_| moving.me.meters.power == 1.0);
}
