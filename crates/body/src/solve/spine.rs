//! The spine, from the head down. Each link undoes a share of the head's rotation, and the
//! pelvis lands where the chain puts it.

use std::f32::consts::PI;

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Skeleton},
    math::{Pose, Sided, horizontal},
    time::ease_fraction,
};

use super::anatomy::{Anatomy, SpineLink};
use crate::lean::lean_beyond;

/// Radians of forward pitch: a little past flat.
const STEEPEST: f32 = 0.6 * PI;

#[derive(Default)]
pub struct SpineState {
    /// From the left wrist to the right, lately, in the hips' frame.
    across: Option<Vec3>,
    /// The move's own lean, as a rotation vector in that frame.
    lean: Vec3,
    /// 0..1: how far that lean has replaced the crouch's.
    is_posed: f32,
}

/// How far the head has gone beyond where the body could follow it.
pub fn overhang(avatar: &Avatar, anatomy: &Anatomy) -> Vec3 {
    lean_beyond(anatomy.spine.overhang_from, avatar.feet, avatar.head.pos)
}

pub fn solve(
    memory: &mut SpineState,
    avatar: &Avatar,
    wrists: Sided<Pose>,
    anatomy: &Anatomy,
    dt: f32,
) -> Skeleton {
    let (tuning, height) = (&anatomy.spine, avatar.build.eye_height);
    let head = avatar.head * Pose::at(anatomy.head_joint.0);
    let hips = Quat::from_rotation_y(avatar.heading);
    let ease = ease_fraction(dt, tuning.ease.0);

    // The head's rotation, as a twist about the vertical and then a tilt.
    let yaw = head.yaw();
    // Past a quarter turn it folds back, so that nothing snaps as the head passes behind the hips.
    let head_twist = (yaw - avatar.heading).sin().asin();
    let tilt = Quat::from_rotation_y(-yaw) * head.rot;
    let tilt = if tilt.w < 0.0 { -tilt } else { tilt }.to_scaled_axis();

    let across = hips.inverse() * (wrists.right.pos - wrists.left.pos);
    let lately = *memory.across.insert(memory.across.unwrap_or(across).lerp(across, ease));
    let squareness = |line: Vec3| {
        -line.z / horizontal(line).length().max(tuning.narrowest_hands.0 * height).max(f32::EPSILON)
    };
    let twist = tuning.twist_with_head.0 * head_twist
        + tuning.twist_with_hands.0 * squareness(lately)
        + tuning.twist_with_swing.0 * squareness(across);

    let above_floor = head.pos.y - avatar.feet.y;
    let drop = (1.0 - above_floor / (height + anatomy.head_joint.0.y)).clamp(0.0, 1.0);
    let squat = tuning.pitch_by_drop.at(drop);
    let crouch = squat.to_radians() + tuning.bend.0 * drop * (-tilt.x).max(0.0);
    let hands = hips.inverse() * (wrists.left.pos.midpoint(wrists.right.pos) - head.pos) / height;
    let is_upright = 1.0 - squat / tuning.pitch_by_drop.peak().max(f32::EPSILON);
    let hanging = hands.clamp_length_max(1.0) * tuning.hanging_by_depth.at(-hands.y) * is_upright;
    let on_feet = Vec3::new(
        -crouch - tuning.lean_to_hands.1.0 * hanging.z,
        0.0,
        tuning.lean_to_hands.0.0 * hanging.x,
    );

    let posture = anatomy.posture(avatar.moves.mode);
    let pitch =
        posture.map_or(tuning.pitch_by_speed.at(avatar.moves.speed), |posture| posture.pitch.0);
    let from_wall = avatar.moves.wall.map_or(0.0, |normal| (hips.inverse() * normal).x);
    memory.lean = memory
        .lean
        .lerp(Vec3::new(-pitch.to_radians(), 0.0, -from_wall * tuning.wall_lean.radians()), ease);
    memory.is_posed = memory.is_posed.lerp(f32::from(posture.is_some()), ease);
    let mut target = on_feet * (1.0 - memory.is_posed) + memory.lean;

    let length = (tuning.neck.length.0 + tuning.chest.length.0 + tuning.waist.length.0) * height;
    // A body that cannot follow its head, as at a railing, leans after it.
    let over = hips.inverse() * overhang(avatar, anatomy);
    let lean = (over.length() / length.max(f32::EPSILON)).min(1.0).asin();
    target += Vec3::Y.cross(over).normalize_or_zero() * lean;

    // A head that is too low for the spine to hang under it lays the body out flat.
    let flattest = ((above_floor - tuning.lowest_pelvis.0 * height) / length.max(f32::EPSILON))
        .clamp(-1.0, 1.0)
        .acos();
    if target.x.abs() < flattest {
        // Forward, unless a move is already leaning it back.
        target.x = if memory.lean.x > 0.0 && target.x > 0.0 { flattest } else { -flattest };
    }
    target.x = target.x.max(-STEEPEST);

    let hang = |above: Pose, link: SpineLink, twist: f32| {
        let rot = hips
            * Quat::from_rotation_y(twist)
            * Quat::from_scaled_axis(target.lerp(tilt, link.follows_head.0));
        Pose::new(above.pos - rot * Vec3::Y * link.length.0 * height, rot)
    };
    let neck = hang(head, tuning.neck, twist.midpoint(head_twist));
    let chest = hang(neck, tuning.chest, twist);
    let mut pelvis = hang(chest, tuning.waist, twist / 2.0);
    // The waist takes up the last of the twist, so the hips keep their heading.
    pelvis.rot *= Quat::from_rotation_y(-twist / 2.0);
    Skeleton { pelvis, chest, neck, head, ..default() }
}
