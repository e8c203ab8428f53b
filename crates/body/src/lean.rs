//! How far a head has gone from over its feet.

use bevy::prelude::*;
use parapet_core::{math::horizontal, units::Metres};

/// The part of the level way from the feet to the head that exceeds `leeway`.
pub fn lean_beyond(leeway: Metres, feet: Vec3, head: Vec3) -> Vec3 {
    let lean = horizontal(head - feet);
    lean - lean.clamp_length_max(leeway.0)
}
