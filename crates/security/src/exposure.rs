//! Measures the light on each player.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    light::{Exposure, Lighting, Torch},
    time::Clock,
};

pub fn measure(
    (clock, lighting): (Res<Clock>, Lighting),
    torches: Query<&Torch>,
    mut players: Query<(&Avatar, &mut Exposure)>,
) {
    let is_due = clock.has_beat(lighting.tuning.measured_every.0);
    for (avatar, mut exposure) in &mut players {
        if is_due || exposure.is_added() {
            *exposure = lighting.exposure(avatar.harness(), torches);
        }
    }
}
