//! The rigid bodies and joints that a fallen guard is made of.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use parapet_core::{Limb, Pose, Side, Skeleton, units::Degrees};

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

pub struct Part {
    pub pose: Pose,
    /// In its own frame.
    pub centre: Vec3,
    pub shape: Collider,
    pub is_limb: bool,
    /// To an earlier part.
    pub joint: Option<(usize, GenericJoint)>,
}

impl Part {
    /// A box with rounded edges, which slides off a ledge where a sharp one would catch.
    pub fn block(pose: Pose, centre: Vec3, size: Vec3) -> Self {
        let size = size.abs().max(Vec3::splat(0.01));
        let rounding = size.min_element() / 4.0;
        let half = size / 2.0 - rounding;
        let shape = Collider::round_cuboid(half.x, half.y, half.z, rounding);
        Self { pose, centre, shape, is_limb: false, joint: None }
    }

    fn joined(mut self, parts: &[Self], parent: usize, limits: [[f32; 2]; 3]) -> Self {
        let anchor = self.pose.within(parts[parent].pose).pos;
        let mut joint =
            GenericJointBuilder::new(JointAxesMask::LIN_AXES).local_anchor1(anchor).build();
        for (axis, limit) in
            [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ].into_iter().zip(limits)
        {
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
}

const FREE: [[f32; 2]; 3] = [[f32::MIN, f32::MAX]; 3];

pub fn of_walker(body: &Skeleton, gun: Pose, tuning: &RagdollTuning) -> Vec<Part> {
    let either_way = |degrees: Degrees| [-degrees.radians(), degrees.radians()];
    let upright = |pose, size: Vec3| Part::block(pose, Vec3::Y * size.y / 3.0, size);
    let mut parts = vec![upright(body.pelvis, tuning.pelvis.0)];
    parts.push(upright(body.chest, tuning.chest.0).joined(
        &parts,
        PELVIS,
        [either_way(tuning.spine_bends); 3],
    ));
    parts.push(upright(body.head, tuning.head.0).joined(
        &parts,
        CHEST,
        [either_way(tuning.neck_bends); 3],
    ));
    parts.push(Part {
        is_limb: true,
        ..Part::block(gun, Vec3::NEG_Z * tuning.gun.0.z / 4.0, tuning.gun.0)
    });
    let spread = either_way(tuning.hips_spread);
    let hip = [[tuning.hips_bend.0.radians(), tuning.hips_bend.1.radians()], spread, spread];
    let hinge = [[-tuning.hinges_bend.radians(), 0.0], [0.0; 2], [0.0; 2]];
    for side in Side::BOTH {
        for (limb, width, parent, limits) in [
            (body.arms[side], tuning.arm_width, CHEST, FREE),
            (body.legs[side], tuning.leg_width, PELVIS, hip),
        ] {
            let [upper, lower] = bones(limb, width.0);
            parts.push(upper.joined(&parts, parent, limits));
            parts.push(lower.joined(&parts, parts.len() - 1, hinge));
        }
    }
    parts
}

fn bones(limb: Limb, width: f32) -> [Part; 2] {
    let (poses, lengths, radius) = (limb.bones(), limb.lengths(), (width / 2.0).max(0.01));
    [0, 1].map(|nth| Part {
        pose: poses[nth],
        centre: Vec3::NEG_Y * lengths[nth] / 2.0,
        shape: Collider::capsule_y((lengths[nth] / 2.0 - radius / 2.0).max(0.0), radius),
        is_limb: true,
        joint: None,
    })
}
