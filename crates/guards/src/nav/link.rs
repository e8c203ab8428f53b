//! A link: one of a courier's moves, from one place on a navigation mesh to another.

use bevy::prelude::*;

use super::trajectory::Trajectory;
use crate::data::MoveLimits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Move {
    /// Off an edge, at a walk.
    Drop,
    /// Over a gap, from a sprint.
    Jump,
    /// The same to a ledge that is caught by the hands, and then a pull-up.
    JumpToLedge,
    /// Over something low, and down to whatever floor is behind it.
    Vault,
    /// A jump up a wall, and a pull-up.
    Climb,
    Ladder,
}

/// It goes one way. Its points are where the feet are, and lie on one line as seen from above.
#[derive(Debug)]
pub struct Link {
    pub by: Move,
    /// The floor is clear from here to `from`. A jump needs a sprint over all of that.
    pub run_up: Vec3,
    pub from: Vec3,
    /// Where the floor ends, or where the body meets the obstacle.
    pub edge: Vec3,
    pub to: Vec3,
    /// Metres from `from` up to the top of the obstacle, or from a hanging body's feet to its ledge.
    pub(crate) height: f32,
    /// Metres from `from` down to `to`, or zero if that is only a step.
    pub(crate) depth: f32,
    /// The mesh's polygons under `from` and `to`.
    pub(crate) polygons: [usize; 2],
    pub(crate) trajectory: Trajectory,
}

impl Link {
    pub(crate) fn is_within(&self, limits: &MoveLimits) -> bool {
        let can_jump = || self.from.xz().distance(self.to.xz()) <= limits.jump.0;
        self.depth <= limits.drop.0
            && match self.by {
                Move::Drop => true,
                Move::Jump => can_jump(),
                Move::JumpToLedge => can_jump() && self.height <= limits.climb.0,
                Move::Vault => self.height <= limits.vault.0,
                Move::Climb => self.height <= limits.climb.0,
                Move::Ladder => self.height <= limits.ladder.0,
            }
    }
}
