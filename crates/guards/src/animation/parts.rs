//! The rigid bodies and joints that a fallen guard is made of.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use parapet_core::{
    avatar::{Limb, Skeleton},
    math::{Pose, Side},
    physics::{DynamicBody, GLASS, LIMB, SOLID, TORSO, loose_groups},
    units::{Degrees, Seconds},
};

use crate::data::RagdollTuning;

/// Indices into a walker's parts. Each limb has two, the upper first.
pub const PELVIS: usize = 0;
pub const CHEST: usize = 1;
pub const HEAD: usize = 2;
pub const GUN: usize = 3;
const FIRST_LIMB: usize = 4;

pub fn upper_part(side: Side, is_leg: bool) -> usize {
    FIRST_LIMB + 4 * usize::from(side == Side::Right) + 2 * usize::from(is_leg)
}

pub fn is_leg(part: usize) -> bool {
    Side::BOTH.iter().any(|&side| part.wrapping_sub(upper_part(side, true)) < 2)
}

pub struct RagdollPart {
    pub pose: Pose,
    /// In its own frame.
    pub centre: Vec3,
    shape: Collider,
    groups: CollisionGroups,
    /// To an earlier part.
    pub joint: Option<(usize, GenericJoint)>,
}

impl RagdollPart {
    /// A box with rounded edges, which slides off a ledge where a sharp one would catch.
    pub fn block(pose: Pose, centre: Vec3, size: Vec3) -> Self {
        let size = size.abs().max(Vec3::splat(0.01));
        let rounding = size.min_element() / 4.0;
        let half = size / 2.0 - rounding;
        let shape = Collider::round_cuboid(half.x, half.y, half.z, rounding);
        Self { pose, centre, shape, groups: collision_groups(false), joint: None }
    }

    /// Without its joint.
    pub fn into_body(self, velocity: Velocity, tuning: &RagdollTuning) -> DynamicBody {
        let shape = Collider::compound(vec![(self.centre, Quat::IDENTITY, self.shape)]);
        DynamicBody {
            velocity,
            friction: Friction::coefficient(tuning.friction.0),
            damping: Damping { linear_damping: 0.0, angular_damping: tuning.spin_damping.0 },
            ..DynamicBody::new(self.pose, shape, self.groups)
        }
    }

    fn joined(mut self, parts: &[Self], parent: usize, limits: [[f32; 2]; 3]) -> Self {
        let anchor = self.pose.within(parts[parent].pose).pos;
        let mut joint =
            GenericJointBuilder::new(JointAxesMask::LIN_AXES).local_anchor1(anchor).build();
        for (axis, limit) in AXES.into_iter().zip(limits) {
            if limit == [0.0; 2] {
                joint.lock_axes(axis.into());
            } else if limit != FREE[0] {
                joint.set_limits(axis, limit);
            }
        }
        joint.set_contacts_enabled(false);
        self.joint = Some((parent, joint));
        self
    }

    /// Draws its joint toward `rest`, too weakly to hold up a body but enough to unfold one.
    fn sprung(mut self, rest: Vec3, period: Seconds, tuning: &RagdollTuning) -> Self {
        let rate = TAU / period.0.max(0.01);
        if let Some((_, joint)) = &mut self.joint {
            for (axis, angle) in AXES.into_iter().zip(rest.to_array()) {
                joint.set_motor_position(
                    axis,
                    angle,
                    rate * rate,
                    2.0 * rate * tuning.sprawl.damping.0,
                );
            }
        }
        self
    }

    /// Sets the turn from its parent at which its joint's angles are zero.
    fn based(mut self, basis: Quat) -> Self {
        if let Some((_, joint)) = &mut self.joint {
            joint.set_local_basis1(basis);
        }
        self
    }
}

const AXES: [JointAxis; 3] = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];
const FREE: [[f32; 2]; 3] = [[f32::MIN, f32::MAX]; 3];

pub fn of_walker(body: &Skeleton, gun: Pose, tuning: &RagdollTuning) -> Vec<RagdollPart> {
    let either_way = |degrees: Degrees| [-degrees.radians(), degrees.radians()];
    let sprawl = &tuning.sprawl;
    let upright = |pose, size: Vec3| RagdollPart::block(pose, Vec3::Y * size.y / 3.0, size);
    let mut parts = vec![upright(body.pelvis, tuning.pelvis.0)];
    parts.push(
        upright(body.chest, tuning.chest.0)
            .joined(&parts, PELVIS, [either_way(tuning.spine_bends); 3])
            .sprung(Vec3::ZERO, sprawl.spine_spring, tuning),
    );
    parts.push(
        upright(body.head, tuning.head.0)
            .joined(&parts, CHEST, [either_way(tuning.neck_bends); 3])
            .sprung(Vec3::ZERO, sprawl.spine_spring, tuning),
    );
    // As a loose thing, it cannot prop up the body that falls on it.
    parts.push(RagdollPart {
        groups: loose_groups(),
        ..RagdollPart::block(gun, Vec3::NEG_Z * tuning.gun.0.z / 4.0, tuning.gun.0)
    });
    let spread = either_way(tuning.hips_spread);
    let hip = [[tuning.hips_bend.0.radians(), tuning.hips_bend.1.radians()], spread, spread];
    let hinge = [[-tuning.hinges_bend.radians(), 0.0], [0.0; 2], [0.0; 2]];
    for side in Side::BOTH {
        let out =
            |by: Degrees| Pose::turned(Quat::from_rotation_z(by.radians())).for_side(side).rot;
        // An elbow points the opposite way to a knee.
        let shoulder = (CHEST, FREE, out(sprawl.arms_out) * Quat::from_rotation_y(PI));
        let hip = (PELVIS, hip, out(sprawl.legs_out));
        for (limb, width, (parent, limits, basis), bend, spring) in [
            (body.arms[side], tuning.arm_width, shoulder, sprawl.elbows, sprawl.arm_spring),
            (body.legs[side], tuning.leg_width, hip, sprawl.knees, sprawl.leg_spring),
        ] {
            let [upper, lower] = bones(limb, width.0);
            let upper = upper.joined(&parts, parent, limits).based(basis);
            parts.push(upper.sprung(Vec3::ZERO, spring, tuning));
            let lower = lower.joined(&parts, parts.len() - 1, hinge);
            parts.push(lower.sprung(Vec3::NEG_X * bend.radians(), spring, tuning));
        }
    }
    parts
}

fn bones(limb: Limb, width: f32) -> [RagdollPart; 2] {
    let (poses, lengths, radius) = (limb.bones(), limb.lengths(), (width / 2.0).max(0.01));
    [0, 1].map(|nth| RagdollPart {
        pose: poses[nth],
        centre: Vec3::NEG_Y * lengths[nth] / 2.0,
        shape: Collider::capsule_y((lengths[nth] / 2.0 - radius / 2.0).max(0.0), radius),
        groups: collision_groups(true),
        joint: None,
    })
}

/// Limbs hit torsos and not each other, since they start crossed.
fn collision_groups(is_limb: bool) -> CollisionGroups {
    let (own, other) = if is_limb { (LIMB, TORSO) } else { (TORSO, LIMB) };
    CollisionGroups::new(own, SOLID | GLASS | other)
}
