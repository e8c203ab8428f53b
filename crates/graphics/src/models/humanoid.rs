//! Puts a courier's or a guard's bones on a solved skeleton.

use bevy::prelude::*;
use parapet_body::Anatomy;
use parapet_core::{
    avatar::{Avatar, Limb, NpcAvatar, Skeleton},
    input::Controls,
    math::Side,
};

use crate::{
    assets::ModelNodes,
    schedule::Draw,
    visual::{ManualTransform, VisualOf},
};

/// The model's joints that no bone starts at. `docs/art.md` has them all.
const REST_HEAD: Vec3 = Vec3::new(0.0, 1.63, 0.09);
const REST_WRIST: Vec3 = Vec3::new(0.51, 1.07, -0.04);

const LEFT_BONES: [&str; 6] =
    ["collar_l", "upper_arm_l", "forearm_l", "thigh_l", "shin_l", "foot_l"];
const RIGHT_BONES: [&str; 6] =
    ["collar_r", "upper_arm_r", "forearm_r", "thigh_r", "shin_r", "foot_r"];

/// In the wrist bone's frame.
const CUFF_MOUTH: Vec3 = Vec3::new(0.0, 0.0, 0.048);
/// In metres.
const SLEEVE_GIVE: f32 = 0.12;

/// A model with those bones, which stays at the world's origin.
#[derive(Component)]
#[require(ManualTransform)]
pub struct Humanoid;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, pose_humanoids.in_set(Draw));
}

pub fn pose_humanoids(
    anatomy: Res<Anatomy>,
    humanoids: Query<(&VisualOf, &ModelNodes, &Visibility), With<Humanoid>>,
    subjects: Query<(AnyOf<(&Avatar, &NpcAvatar)>, &Skeleton)>,
    mut transforms: Query<&mut Transform>,
) {
    for (subject, nodes, _) in humanoids.iter().filter(|it| it.2 != Visibility::Hidden) {
        let Ok(((Some(avatar), _) | (_, Some(NpcAvatar { avatar, .. })), body)) =
            subjects.get(**subject)
        else {
            continue;
        };
        // A guard's model has these too. A courier's are models of their own.
        for (name, pose) in [
            ("head", avatar.head),
            ("hand_l", avatar.hands.left.pose),
            ("hand_r", avatar.hands.right.pose),
        ] {
            nodes.place(name, pose.into(), &mut transforms);
        }
        let size = avatar.build.eye_height / Controls::EYE_HEIGHT;
        let rest = |name: &str| nodes.rest(name).translation;
        // `turn` takes the bone from its rest to its place, and `stretch` scales its length.
        let mut place = |name: &str, from: Vec3, turn: Quat, stretch: f32| {
            if let Some(mut bone) =
                nodes.entity(name).and_then(|bone| transforms.get_mut(bone).ok())
            {
                let scale = Vec3::new(size, stretch, size);
                *bone = Transform {
                    translation: from,
                    rotation: turn * nodes.rest(name).rotation,
                    scale,
                };
            }
        };
        let ratio = |from: Vec3, to: Vec3, rest_from: Vec3, rest_to: Vec3| {
            from.distance(to) / rest_from.distance(rest_to)
        };

        let lower_back = ratio(body.pelvis.pos, body.chest.pos, rest("pelvis"), rest("chest"));
        let waist = body.pelvis * (Vec3::Y * rest("waist").distance(rest("pelvis")) * lower_back);
        let untwisted = Quat::from_rotation_arc(body.chest.up(), body.pelvis.up()) * body.chest.rot;
        place("pelvis", body.pelvis.pos, body.pelvis.rot, lower_back);
        place("waist", waist, body.pelvis.rot.slerp(untwisted, 0.5), lower_back);
        place(
            "chest",
            body.chest.pos,
            body.chest.rot,
            ratio(body.chest.pos, body.neck.pos, rest("chest"), rest("neck")),
        );
        place(
            "neck",
            body.neck.pos,
            body.neck.rot,
            ratio(body.neck.pos, body.head.pos, rest("neck"), REST_HEAD),
        );

        for (side, [collar, upper_arm, forearm, thigh, shin, foot], outward) in
            [(Side::Left, LEFT_BONES, -1.0), (Side::Right, RIGHT_BONES, 1.0)]
        {
            let (mut arm, leg) = (body.arms[side], body.legs[side]);
            // The glove's cuff is stiff, so the sleeve ends in its mouth and not at the wrist. It
            // gives a little, to stay in a glove that is just out of reach.
            let glove = avatar.hands[side].pose * anatomy.wrist.for_side(side) * CUFF_MOUTH;
            arm.end.pos = arm.end.pos.move_towards(glove, SLEEVE_GIVE);
            let breastbone = body.neck.pos + body.chest.rot * (rest(collar) - rest("neck")) * size;
            let swing = Quat::from_rotation_arc(
                body.chest.rot * Vec3::X * outward,
                (arm.root - breastbone).normalize_or(Vec3::X),
            );
            place(
                collar,
                breastbone,
                swing * body.chest.rot,
                ratio(breastbone, arm.root, rest(collar), rest(upper_arm)),
            );
            let rest_wrist = REST_WRIST.with_x(REST_WRIST.x * outward);
            for (limb, bones, rest_end) in
                [(arm, [upper_arm, forearm], rest_wrist), (leg, [thigh, shin], rest(foot))]
            {
                let at_rest = [rest(bones[0]), rest(bones[1]), rest_end];
                for (nth, bone) in bones.into_iter().enumerate() {
                    let ([from, to], [rest_from, rest_to]) =
                        (segment(joints(limb), nth), segment(at_rest, nth));
                    let rest_bend = (at_rest[1] - at_rest[0]).reject_from(at_rest[2] - at_rest[0]);
                    let turn = frame(to - from, limb.bend.cross(limb.end.pos - limb.root))
                        * frame(rest_to - rest_from, rest_bend.cross(at_rest[2] - at_rest[0]))
                            .inverse();
                    place(bone, from, turn, ratio(from, to, rest_from, rest_to));
                }
            }
            place(foot, leg.end.pos, leg.end.rot, size);
        }
    }
}

fn joints(limb: Limb) -> [Vec3; 3] {
    [limb.root, limb.middle, limb.end.pos]
}

fn segment(joints: [Vec3; 3], nth: usize) -> [Vec3; 2] {
    [joints[nth], joints[nth + 1]]
}

/// A limb bone's rotation, from its direction and the axis of its hinge.
fn frame(along: Vec3, hinge: Vec3) -> Quat {
    Transform::default().looking_to(along, hinge.normalize_or(Vec3::X)).rotation
}
