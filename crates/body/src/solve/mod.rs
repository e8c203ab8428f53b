//! Solves a whole body from a head and two hands, with no iteration. Nothing here touches the
//! world, so partners, the mirror and the benchmark all run the same code.

mod anatomy;
mod arm;
mod gait;
mod limb;
mod spine;

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Skeleton},
    math::{Side, Sided},
};

pub use anatomy::Anatomy;

/// What one solve leaves for the next.
#[derive(Component, Default)]
#[require(Skeleton)]
pub struct BodySolver {
    spine: spine::SpineState,
    /// Each elbow's way out from its arm, in the chest's frame.
    elbows: Sided<Vec3>,
    gait: gait::Gait,
}

impl BodySolver {
    /// `floor` gives the height of the ground near a point, if there is any.
    pub fn solve(
        &mut self,
        avatar: &Avatar,
        anatomy: &Anatomy,
        dt: f32,
        floor: impl FnMut(Vec3) -> Option<f32>,
    ) -> Skeleton {
        let wrists = Sided::from_fn(|side| avatar.hands[side].pose * anatomy.wrist.for_side(side));
        let mut body = spine::solve(&mut self.spine, avatar, wrists, anatomy, dt);
        for side in Side::BOTH {
            let reach =
                arm::ArmTarget { side, wrist: wrists[side], hand: avatar.hands[side].pose.rot };
            body.arms[side] =
                arm::solve(&mut self.elbows[side], &body, reach, avatar.build, anatomy, dt);
        }
        body.legs = self.gait.solve(&body, avatar, anatomy, dt, floor);
        body
    }
}
