//! How much game time each drawn frame covers.

use bevy::prelude::*;
use parapet_core::time::Clock;

/// Seconds of game time since the last picture. The clock's own `dt` is of one step, and a slow
/// frame has several.
#[derive(Resource, Default, Deref)]
pub struct GameDelta(f32);

pub fn update_delta(clock: Res<Clock>, mut elapsed: ResMut<GameDelta>, mut then: Local<f64>) {
    elapsed.0 = (clock.time - std::mem::replace(&mut *then, clock.time)) as f32;
}
