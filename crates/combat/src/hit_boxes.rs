//! Keeps a short history of where everything that can be hit has been.

use std::collections::VecDeque;

use bevy::{
    math::bounding::{Aabb3d, RayCast3d},
    prelude::*,
};
use parapet_core::{Avatar, Clock, FriendlyFire, Health, Id, Pose, Zone};

use crate::{Target, tuning::CombatTuning};

#[derive(Clone, Copy)]
pub struct HitBox {
    pub owner: Id,
    pub zone: Zone,
    pose: Pose,
    size: Vec3,
}

impl HitBox {
    pub fn distance_along(&self, from: Vec3, direction: Dir3, range: f32) -> Option<f32> {
        let undo = self.pose.rot.inverse();
        RayCast3d::new(undo * (from - self.pose.pos), undo * direction, range)
            .aabb_intersection_at(&Aabb3d::new(Vec3::ZERO, self.size / 2.0))
    }
}

/// Oldest first, each with its time.
#[derive(Resource, Default)]
pub struct History(VecDeque<(f64, Vec<HitBox>)>);

impl History {
    /// The boxes as they were at `time`, or at the nearer end of the history.
    pub fn at(&self, time: f64) -> &[HitBox] {
        let later = self.0.partition_point(|(then, _)| *then <= time);
        let moment = self.0.get(later.saturating_sub(1));
        moment.map_or(&[], |(_, boxes)| boxes)
    }
}

pub fn record(
    clock: Res<Clock>,
    tuning: Res<CombatTuning>,
    friendly_fire: Res<FriendlyFire>,
    targets: Query<(&Id, &Pose, &Target, Option<&Health>)>,
    players: Query<(&Id, &Avatar, &Health)>,
    mut history: ResMut<History>,
) {
    let mut boxes = Vec::new();
    for (&owner, &pose, target, health) in &targets {
        if !health.is_some_and(Health::is_down) {
            boxes.extend(tuning.target.boxes.iter().map(|part| HitBox {
                owner,
                zone: part.zone,
                pose: pose * target.plate() * Pose::at(part.centre.0),
                size: part.size.0,
            }));
        }
    }
    for (&owner, avatar, health) in &players {
        if friendly_fire.0 && !health.is_down() {
            let shape = &tuning.player;
            let height = (avatar.head.pos.y - shape.head.0.y / 2.0 - avatar.feet.y).max(0.0);
            let centre = avatar.feet + Vec3::Y * height / 2.0;
            let torso = HitBox {
                owner,
                zone: Zone::Torso,
                pose: Pose::new(centre, Quat::from_rotation_y(avatar.heading)),
                size: Vec3::new(shape.torso_width.0, height, shape.torso_depth.0),
            };
            let head = HitBox { zone: Zone::Head, pose: avatar.head, size: shape.head.0, owner };
            boxes.extend([torso, head]);
        }
    }
    // A step that takes no time replaces the one before, so that a pause fills no memory.
    let kept = clock.time - f64::from(tuning.history.0)..clock.time;
    history.0.retain(|(then, _)| kept.contains(then));
    history.0.push_back((clock.time, boxes));
}
