//! Random values from the ranges and chances of a tuning file.

use parapet_core::units::*;
use rand::{RngExt, rngs::ChaCha8Rng};

/// Draws from the ranges and shares of a tuning file.
pub trait TuningRng {
    fn between<U: Unit>(&mut self, range: (U, U)) -> f32;
    fn chance(&mut self, share: Fraction) -> bool;
}

impl TuningRng for ChaCha8Rng {
    fn between<U: Unit>(&mut self, (low, high): (U, U)) -> f32 {
        low.value() + (high.value() - low.value()) * self.random::<f32>()
    }

    fn chance(&mut self, share: Fraction) -> bool {
        self.random::<f32>() < share.0
    }
}
