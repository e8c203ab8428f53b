//! Where the pilot has been told to put a hand, or to strafe.

use bevy::prelude::*;
use parapet_core::math::Pose;

use crate::tuning::Skirmish;

#[derive(Clone, Copy)]
pub enum HandGoal {
    World(Pose),
    /// It moves along with the player.
    PlaySpace(Pose),
}

/// Moving from side to side about a point.
pub struct Strafe {
    centre: Vec2,
    /// Level, of length 1, and the way that it is going now.
    way: Vec2,
}

impl Strafe {
    pub fn about(centre: Vec3, way: Vec2) -> Self {
        Self { centre: centre.xz(), way }
    }

    /// The stick.
    pub fn steer(&mut self, pos: Vec3, tuning: &Skirmish) -> Vec2 {
        let offset = pos.xz() - self.centre;
        if offset.dot(self.way) > tuning.strafe_within.0 {
            self.way = -self.way;
        }
        self.way * tuning.strafe_stick.0 - offset.reject_from_normalized(self.way)
    }
}
