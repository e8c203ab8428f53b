//! One roof on an endless contract's route.

use bevy::prelude::*;

use crate::district::LOT;

pub struct Roof {
    pub lot: IVec2,
    pub middle: Vec3,
    /// Toward the next.
    pub onward: Vec3,
}

impl Roof {
    /// Clear of the cover, with the way ahead in view.
    pub fn arrival(&self) -> Vec3 {
        self.middle - self.onward * LOT / 3.0
    }

    /// In order, round a square.
    pub fn corners(&self, half: f32) -> [Vec3; 4] {
        [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
            .map(|(x, z)| self.middle + Vec3::new(x, 0.0, z) * half)
    }
}
