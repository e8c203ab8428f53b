//! Describes players and guards.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, DrawnHand, Skeleton},
    damage::Health,
    guard::{Alert, Guard, GuardPlacement},
    id::Id,
    light::Torch,
    math::shortest_turn,
    physics::Solids,
};
use parapet_guards::{GuardAnimator, GuardKind, Ragdoll};

use crate::format::{Figure, GuardState, HandState};

/// Metres to the middle of a skull.
const ABOVE_HEAD_JOINT: f32 = 0.08;

pub fn figure(id: Id, avatar: &Avatar, skeleton: &Skeleton, health: Option<&Health>) -> Figure {
    let hand = |DrawnHand { pose, holding, fingers, trigger }| {
        let (holding, socket) = holding.unzip();
        HandState { pose, holding, socket, fingers, trigger }
    };
    Figure {
        id,
        name: None,
        pos: avatar.feet,
        head: avatar.head,
        mode: avatar.moves.mode,
        mass: avatar.moves.mass,
        rope: avatar.moves.rope,
        wings: avatar.moves.wings,
        cloak: avatar.moves.cloak,
        bones: bones(skeleton),
        left: hand(avatar.hands.left),
        right: hand(avatar.hands.right),
        health: health.map_or(0.0, |health| health.current),
        revival: health.map_or(0.0, |health| health.revival),
    }
}

pub type GuardParts<'a> = (
    &'a Id,
    &'a GuardPlacement,
    &'a Guard,
    &'a GuardKind,
    &'a Health,
    &'a GuardAnimator,
    Option<&'a Skeleton>,
    Option<&'a Ragdoll>,
    Option<&'a Torch>,
);

pub fn guard(
    (&id, placement, guard, kind, health, acting, skeleton, ragdoll, torch): GuardParts,
    eyes: Vec3,
    solids: &Solids,
) -> GuardState {
    let parts = skeleton
        .map_or([guard.pos; 2], |it| [it.chest.pos, it.head * (Vec3::Y * ABOVE_HEAD_JOINT)]);
    GuardState {
        id,
        kind: placement.kind.to_string(),
        pos: ragdoll.filter(|_| skeleton.is_none()).map_or(guard.pos, Ragdoll::middle),
        heading: shortest_turn(0.0, guard.heading).to_degrees(),
        eyes: kind.eyes(guard),
        health: health.current,
        state: match health.is_down() {
            true if health.is_unconscious => Alert::Unconscious,
            true => Alert::Dead,
            false => guard.alert,
        },
        activity: guard.activity,
        ducking: guard.is_ducking,
        disarmed: guard.is_disarmed,
        torch: torch.is_some_and(Torch::is_lit),
        exposed: parts.into_iter().find(|&it| solids.opaque_ray(eyes, it - eyes).is_none()),
        suspicion: guard.suspicion,
        focus: guard.focus,
        reaction: acting.reaction.map(|(reaction, ..)| reaction),
        muzzle: acting.gun * kind.muzzle,
        bones: skeleton.map(bones).unwrap_or_default(),
    }
}

fn bones(body: &Skeleton) -> BTreeMap<&'static str, Vec3> {
    let limbs = [
        (["shoulder_l", "elbow_l", "wrist_l"], body.arms.left),
        (["shoulder_r", "elbow_r", "wrist_r"], body.arms.right),
        (["hip_l", "knee_l", "foot_l"], body.legs.left),
        (["hip_r", "knee_r", "foot_r"], body.legs.right),
    ];
    let limbs = limbs
        .into_iter()
        .flat_map(|(names, limb)| names.into_iter().zip([limb.root, limb.middle, limb.end.pos]));
    let spine =
        [("pelvis", body.pelvis), ("chest", body.chest), ("neck", body.neck), ("head", body.head)];
    spine.into_iter().map(|(name, bone)| (name, bone.pos)).chain(limbs).collect()
}
