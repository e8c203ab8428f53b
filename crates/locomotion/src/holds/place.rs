//! A place on a shape, and how a hand lies on it.

use bevy::prelude::*;
use parapet_core::{
    avatar::FingerPose,
    grip::{Graspable, Hold, Target},
    math::{Pose, Side},
};

#[derive(Clone, Copy)]
pub struct Place {
    pub hold: Hold,
    /// Out of the face that the palm is on.
    pub out: Vec3,
    pub section: Section,
}

/// What the fingers close on.
#[derive(Clone, Copy)]
pub enum Section {
    /// They go over the face that this points out of.
    Corner(Vec3),
    Round {
        radius: f32,
        is_rod: bool,
    },
}

impl Place {
    /// For a hand that is turned so.
    pub fn target(&self, side: Side, hand: Quat) -> Target {
        let Hold { point, axis, .. } = self.hold;
        // X points into a right palm, and out of a left one.
        let sign = if side == Side::Right { 1.0 } else { -1.0 };
        let turned = |out: Vec3, to_wrist: Vec3| {
            let across = out * sign;
            Quat::from_mat3(&Mat3::from_cols(across, to_wrist, across.cross(to_wrist))).normalize()
        };
        let (pose, fingers) = match self.section {
            Section::Corner(top) => {
                let pos = point - self.out * FingerPose::PALM - top * FingerPose::KNUCKLES;
                let lean = Quat::from_axis_angle(self.out.cross(top), FingerPose::LEDGE_LEAN);
                (
                    Pose::about(point, lean) * Pose::new(pos, turned(self.out, -top)),
                    FingerPose::Ledge,
                )
            }
            Section::Round { radius, is_rod } => {
                let own = (hand * Vec3::X * sign).reject_from_normalized(axis);
                let out = own.try_normalize().filter(|_| is_rod).unwrap_or(self.out);
                let to_wrist = axis.cross(out);
                let to_wrist = to_wrist * to_wrist.dot(hand * Vec3::Y).signum();
                let pos = point - self.out * radius + out * (radius - FingerPose::PALM);
                (Pose::new(pos, turned(out, to_wrist)), FingerPose::wrapping(2.0 * radius))
            }
        };
        Target { what: Graspable::Hold(self.hold), pose, fingers }
    }
}
