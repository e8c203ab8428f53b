//! Finds the best of what is offered to one hand.

use bevy::prelude::*;

use super::target::Target;
use crate::{
    math::{Pose, Side},
    physics::Solids,
};

/// Metres by which a place to hold may lie inside a solid, as on a pipe whose solid is square.
const BURIED: f32 = 0.09;

#[derive(Clone, Copy, Debug)]
pub struct Seeker {
    pub side: Side,
    pub hand: Pose,
    /// On a flat screen, a player looks at what the hand should go to.
    pub gaze: Option<Gaze>,
    pub best: Option<Offer>,
}

#[derive(Clone, Copy, Debug)]
pub struct Gaze {
    pub eyes: Pose,
    /// Metres, from the eyes or from up to `stoop` below them.
    pub range: f32,
    pub stoop: f32,
    /// Half angle, in radians.
    pub cone: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub target: Target,
    /// Its distance as a share of its own reach, and any handicap. The lowest wins.
    pub rank: f32,
    /// Seconds after it has closed in which an empty hand still catches it.
    pub caught_within: f32,
}

impl Gaze {
    pub fn reaches(&self, point: Vec3) -> bool {
        let way = point - self.eyes.pos;
        (way - Vec3::Y * way.y.clamp(-self.stoop, 0.0)).length() <= self.range
    }
}

impl Seeker {
    /// Where it seeks from.
    pub fn pos(&self) -> Vec3 {
        self.gaze.map_or(self.hand.pos, |gaze| gaze.eyes.pos)
    }

    /// The point of a length that is nearest to the hand, or to the line of sight.
    pub fn nearest_on(&self, length: Segment3d) -> Vec3 {
        let Some(Gaze { eyes, .. }) = self.gaze else {
            return length.closest_point(self.hand.pos);
        };
        let [from, to] =
            length.vertices.map(|it| (it - eyes.pos).reject_from_normalized(eyes.forward()));
        let share = -from.dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
        length.point1().lerp(length.point2(), share.clamp(0.0, 1.0))
    }

    /// The rank of a place that a hand can take from `reach` away. None if it is too far, or hidden.
    pub fn rank(&self, at: Vec3, reach: f32, solids: &Solids) -> Option<f32> {
        let way = at - self.pos();
        let share = match self.gaze {
            None => way.length() / reach,
            Some(gaze) if !gaze.reaches(at) => return None,
            Some(gaze) => gaze.eyes.forward().angle_between(way) / gaze.cone,
        };
        (share < 1.0 && solids.is_in_sight(self.pos(), at, BURIED)).then_some(share)
    }

    pub fn offer(&mut self, target: Target, rank: f32) {
        self.offer_catch(target, rank, 0.0);
    }

    pub fn offer_catch(&mut self, target: Target, rank: f32, caught_within: f32) {
        if self.best.is_none_or(|best| rank < best.rank) {
            self.best = Some(Offer { target, rank, caught_within });
        }
    }
}
