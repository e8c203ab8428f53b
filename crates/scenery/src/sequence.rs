//! Low-discrepancy sequences.

use bevy::prelude::*;

/// From 0 to 1, and spread evenly over any run of numbers.
pub(crate) fn golden(nth: usize) -> f32 {
    (nth as f64 * 0.618_033_988_749_895).fract() as f32
}

/// The `nth` of `count` points that cover a disc of radius 1 evenly.
pub(crate) fn on_disc(nth: usize, count: usize) -> Vec2 {
    Vec2::from_angle(std::f32::consts::TAU * golden(nth))
        * ((nth as f32 + 0.5) / count as f32).sqrt()
}
