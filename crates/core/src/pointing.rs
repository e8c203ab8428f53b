//! Which way a hand points, for pulling, grappling, marking and menus.

use bevy::prelude::*;
use serde::Deserialize;

use crate::{Pose, tuning_file, units::Degrees};

tuning_file!(Pointing, "tuning/pointing.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pointing {
    pitch: Degrees,
}

impl Pointing {
    /// A pose that points along its −Z, from a hand's grip pose.
    pub fn of(&self, hand: Pose) -> Pose {
        hand * Pose::turned(Quat::from_rotation_x(self.pitch.radians()))
    }

    /// The grip pose of a hand that points so.
    pub fn hand_for(&self, pointer: Pose) -> Pose {
        pointer * self.of(Pose::IDENTITY).inverse()
    }
}
