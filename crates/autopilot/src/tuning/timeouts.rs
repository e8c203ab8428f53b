//! How long each skill tries.

use bevy::prelude::*;
use parapet_core::units::*;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timeouts {
    pub go: MoveTimeout,
    pub run_up: MoveTimeout,
    pub approach: MoveTimeout,
    pub glide: MoveTimeout,
    pub no_progress: Seconds,
    pub halt: Seconds,
    pub wait: Seconds,
    pub take_off: Seconds,
    pub fall: Seconds,
    pub set_mass: Seconds,
    pub float: Seconds,
    pub climb: Seconds,
    pub wall_run: Seconds,
    pub point: Seconds,
    pub rope: Seconds,
    pub haul: Seconds,
    pub take: Seconds,
    pub console: Seconds,
    pub reload: Seconds,
    pub fight: Seconds,
    pub siege: Seconds,
    pub creep: Seconds,
    pub strike: Seconds,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveTimeout {
    base: Seconds,
    speed: MetresPerSecond,
}

impl MoveTimeout {
    pub fn seconds_for(self, way: Vec2) -> f32 {
        self.base.0 + way.length() / self.speed.0.max(f32::EPSILON)
    }
}
