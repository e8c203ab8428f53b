//! Random offsets for particles. They never come from the game's own generator.

use bevy::prelude::*;

/// Anywhere in a ball of radius 1.
pub fn scatter() -> Vec3 {
    let way = Vec3::from_array(std::array::from_fn(|_| rand::random_range(-1.0..1.0)));
    way.normalize_or_zero() * rand::random::<f32>().cbrt()
}
