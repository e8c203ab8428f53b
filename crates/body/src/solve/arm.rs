//! An arm: the shoulder helps it reach, and the wrist leads the elbow.

use bevy::prelude::*;
use parapet_core::{
    avatar::{BodySize, Limb, Skeleton},
    math::{Pose, Side},
};

use super::{anatomy::Anatomy, limb::Swivel};

pub struct ArmTarget {
    pub side: Side,
    pub wrist: Pose,
    /// Of the grip pose, whose +Y runs toward the forearm.
    pub hand: Quat,
}

/// `elbow` is the way that the elbow pointed last time, in the chest's frame.
pub fn solve(
    elbow: &mut Vec3,
    body: &Skeleton,
    reach: ArmTarget,
    build: BodySize,
    anatomy: &Anatomy,
    dt: f32,
) -> Limb {
    let (tuning, chest, wrist) = (&anatomy.arm, body.chest.rot, reach.wrist.pos);
    let on_this_side = |way: Vec3| chest * Pose::at(way).for_side(reach.side).pos;
    let [upper, fore] =
        [tuning.upper, tuning.fore].map(|share| share.0 * build.eye_height * build.arm_scale);

    // The collar bone swings toward a hand that is far off, and never stretches.
    let (collar, collar_length) =
        (on_this_side(tuning.collar.0) * build.eye_height).normalize_and_length();
    let (to_wrist, distance) =
        (wrist - body.neck.pos - collar * collar_length).normalize_and_length();
    let shrug = to_wrist * tuning.shrug_by_reach.at(distance / (upper + fore).max(f32::EPSILON));
    let shoulder = body.neck.pos + (collar + shrug).normalize_or(collar) * collar_length;

    let swivel = Swivel::new(shoulder, wrist, upper, fore);
    let hanging = (shoulder - wrist).dot(body.chest.up()) / (upper + fore).max(f32::EPSILON);
    let led = reach.hand * Vec3::Y * tuning.wrist_lead_by_depth.at(hanging);
    let wanted = swivel.square(on_this_side(tuning.elbow_rest.0) + led);
    let wanted = clear_of_torso(wanted, &swivel, body, tuning.torso_radius.0 * build.eye_height);

    // Where the wanted way passes through the arm's own line it reverses, so the elbow is
    // allowed to swivel only so fast.
    let earlier = if *elbow == Vec3::ZERO { wanted } else { swivel.square(chest * *elbow) };
    let most = tuning.swivel_rate.0.to_radians() * dt;
    let turn = earlier.cross(wanted).dot(swivel.axis).atan2(earlier.dot(wanted));
    let bend = Quat::from_axis_angle(swivel.axis, turn.clamp(-most, most)) * earlier;
    *elbow = chest.inverse() * bend;
    swivel.limb(bend, reach.wrist.rot)
}

/// Swings the elbow away from the spine, by more the deeper it would be inside the torso.
fn clear_of_torso(bend: Vec3, swivel: &Swivel, body: &Skeleton, radius: f32) -> Vec3 {
    /// How many times the depth, as a share of the radius, outweighs where it would rather be.
    const STIFFNESS: f32 = 6.0;
    let (up, length) = (body.neck.pos - body.pelvis.pos).normalize_and_length();
    let from_spine = |point: Vec3| {
        let offset = point - body.pelvis.pos;
        offset - up * offset.dot(up).max(0.0).min(length)
    };
    let depth =
        1.0 - from_spine(swivel.centre + bend * swivel.radius).length() / radius.max(f32::EPSILON);
    if depth <= 0.0 {
        return bend;
    }
    let outward = swivel.square(from_spine(swivel.centre) + from_spine(swivel.root));
    swivel.square(bend + outward * depth * STIFFNESS)
}
