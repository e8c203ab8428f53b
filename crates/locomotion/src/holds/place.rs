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
    Ledge(Vec3),
    /// The same, or the palm lies on that face, which is twice `half_width` across.
    Edge {
        over: Vec3,
        half_width: f32,
    },
    Round {
        radius: f32,
        is_rod: bool,
    },
}

type Lie = (Pose, FingerPose);

impl Place {
    /// For a hand that is turned so.
    pub fn target(&self, side: Side, hand: Quat) -> Target {
        let point = self.hold.point;
        let (pose, fingers) = match self.section {
            Section::Ledge(over) => self.hooked(side, over),
            Section::Edge { over, half_width } => {
                let middle = point - self.out * half_width.min(FingerPose::KNUCKLES);
                let ways =
                    [self.hooked(side, over), wrapped(side, middle, half_width, over, self.out)];
                let fit = |lie: Lie| lie.0.rot.dot(hand).abs();
                ways[usize::from(fit(ways[1]) > fit(ways[0]))]
            }
            Section::Round { radius, is_rod } => {
                let axis = self.hold.axis;
                // A palm that faces along the bar says nothing of how to hold it, so it is overhand.
                let own = (hand * into_palm(side)).reject_from_normalized(axis);
                let doubt = 1.0 - own.length();
                let out = (own + self.out * doubt).try_normalize().filter(|_| is_rod);
                let out = out.unwrap_or(self.out);
                let (across, wrist) = (axis.cross(out), hand * Vec3::Y - Vec3::Y * 2.0 * doubt);
                let surface = point + (out - self.out) * radius;
                wrapped(side, surface, radius, out, across * across.dot(wrist).signum())
            }
        };
        Target { what: Graspable::Hold(self.hold), pose, fingers }
    }

    fn hooked(&self, side: Side, over: Vec3) -> Lie {
        let point = self.hold.point;
        let pos = point - self.out * FingerPose::PALM - over * FingerPose::KNUCKLES;
        let lean = Quat::from_axis_angle(self.out.cross(over), FingerPose::LEDGE_LEAN);
        (
            Pose::about(point, lean) * Pose::new(pos, turned(side, self.out, -over)),
            FingerPose::Ledge,
        )
    }
}

/// With the palm on `surface`.
fn wrapped(side: Side, surface: Vec3, radius: f32, out: Vec3, to_wrist: Vec3) -> Lie {
    let pose = Pose::new(surface - out * FingerPose::PALM, turned(side, out, to_wrist));
    (pose, FingerPose::wrapping(2.0 * radius))
}

/// In a grip pose.
fn into_palm(side: Side) -> Vec3 {
    if side == Side::Right { Vec3::X } else { Vec3::NEG_X }
}

fn turned(side: Side, out: Vec3, to_wrist: Vec3) -> Quat {
    let across = out * into_palm(side).x;
    Quat::from_mat3(&Mat3::from_cols(across, to_wrist, across.cross(to_wrist))).normalize()
}
