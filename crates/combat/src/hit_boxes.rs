//! Puts hit boxes on whatever can be hit, and keeps a short history of where they have been.

use std::collections::VecDeque;

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Skeleton},
    damage::{Health, HitBox, HitBoxes, Hull, Shield, Victim, Zone},
    id::Id,
    input::Controls,
    math::{Pose, Side},
    time::Clock,
};

use crate::{
    target::Target,
    tuning::{BodyBoxes, CombatTuning},
};

/// Oldest first, each with its time.
#[derive(Resource, Default)]
pub struct HitBoxHistory(VecDeque<(f64, HitBoxes)>);

impl HitBoxHistory {
    /// The boxes as they were at `time`, or at the nearer end of the history.
    pub fn at(&self, time: f64) -> &HitBoxes {
        static NONE: HitBoxes = HitBoxes(Vec::new());
        let later = self.0.partition_point(|(then, _)| *then <= time);
        self.0.get(later.saturating_sub(1)).map_or(&NONE, |(_, boxes)| boxes)
    }
}

pub fn place(
    tuning: Res<CombatTuning>,
    targets: Query<(&Id, &Pose, &Target, Option<&Health>)>,
    figures: Query<(&Id, &Skeleton, &Health, Option<&Avatar>)>,
    hulls: Query<(&Id, &Pose, &Hull, &Health)>,
    shields: Query<(&Id, &Shield, &Health)>,
    mut boxes: ResMut<HitBoxes>,
) {
    boxes.0.clear();
    for (&owner, &pose, target, health) in &targets {
        if !health.is_some_and(Health::is_down) {
            boxes.0.extend(tuning.target.boxes.iter().map(|part| HitBox {
                owner,
                victim: Victim::Target,
                zone: part.zone,
                pose: pose * target.plate() * Pose::at(part.centre.0),
                size: part.size.0,
            }));
        }
    }
    for (&owner, body, health, player) in figures.iter().filter(|it| !it.2.is_down()) {
        let scale = player.map_or(1.0, |player| player.build.eye_height / Controls::EYE_HEIGHT);
        let victim = health.victim;
        on_bones(body, &tuning.body, scale, |zone, pose, size| {
            boxes.0.push(HitBox { owner, victim, zone, pose, size });
        });
    }
    for (&owner, &pose, &Hull(size), health) in hulls.iter().filter(|it| !it.3.is_down()) {
        boxes.0.push(HitBox { owner, victim: health.victim, zone: Zone::Torso, pose, size });
    }
    for (&owner, &Shield { pose, size }, health) in shields.iter().filter(|it| !it.2.is_down()) {
        boxes.0.push(HitBox { owner, victim: health.victim, zone: Zone::Shield, pose, size });
    }
}

fn on_bones(
    body: &Skeleton,
    shapes: &BodyBoxes,
    scale: f32,
    mut add: impl FnMut(Zone, Pose, Vec3),
) {
    let [left, right] = Side::BOTH.map(|side| (body.legs[side].end, &shapes.foot));
    let spine =
        [(body.head, &shapes.head), (body.chest, &shapes.chest), (body.pelvis, &shapes.pelvis)];
    for (bone, part) in spine.into_iter().chain([left, right]) {
        add(part.zone, bone * Pose::at(part.centre.0 * scale), part.size.0 * scale);
    }
    for side in Side::BOTH {
        for (limb, parts) in [(body.arms[side], shapes.arm), (body.legs[side], shapes.leg)] {
            let bones = limb.bones().into_iter().zip(limb.lengths());
            for ((bone, length), (zone, width)) in bones.zip(parts) {
                let size = Vec3::splat(width.0 * scale).with_y(length);
                add(zone, bone * Pose::at(Vec3::NEG_Y * length / 2.0), size);
            }
        }
    }
}

pub fn record(
    clock: Res<Clock>,
    tuning: Res<CombatTuning>,
    boxes: Res<HitBoxes>,
    mut history: ResMut<HitBoxHistory>,
) {
    // A step that takes no time replaces the one before, so that a pause fills no memory.
    let kept = clock.time - f64::from(tuning.history.0)..clock.time;
    history.0.retain(|(then, _)| kept.contains(then));
    history.0.push_back((clock.time, boxes.clone()));
}
