//! The pouch and the holsters. They hang on the body, so turning the head does not move them.

use bevy::prelude::*;
use parapet_core::{Avatar, Clock, Pose, Settings, Velocity};

use crate::{
    HandsTuning, Motion,
    data::Mount,
    items::{Items, ease::Anchor},
};

#[derive(Component, Default)]
pub struct Belt {
    pub pouch: Pose,
    /// Both hips, then both shoulders.
    pub holsters: [Holster; 4],
}

#[derive(Default)]
pub struct Holster {
    pub pose: Pose,
    pub gun: Option<Entity>,
}

pub fn place_belt(
    tuning: Res<HandsTuning>,
    settings: Res<Settings>,
    player: Single<(&mut Belt, &Avatar)>,
) {
    let (mut belt, avatar) = player.into_inner();
    let body = Pose::new(avatar.feet, Quat::from_rotation_y(avatar.heading));
    let place = |mount: Mount| {
        let height = (avatar.head.pos.y - avatar.feet.y) * mount.height.0;
        let pitch = Quat::from_rotation_x(mount.pitch.radians());
        body * Pose::new(mount.offset.0 + Vec3::Y * height, pitch).for_side(settings.main_hand())
    };
    belt.pouch = place(tuning.belt.pouch);
    for (holster, mount) in belt.holsters.iter_mut().zip(tuning.belt.holsters) {
        holster.pose = place(mount);
    }
}

pub fn pose_holstered_guns(
    clock: Res<Clock>,
    tuning: Res<HandsTuning>,
    player: Single<(&Belt, &Velocity)>,
    mut items: Items,
) {
    let (belt, velocity) = *player;
    for (slot, holster) in belt.holsters.iter().enumerate() {
        if let Some(mut gun) = holster.gun.and_then(|gun| items.get_mut(gun).ok()) {
            *gun.pose =
                gun.ease.follow(Anchor::Holster(slot), *gun.pose, holster.pose, clock.dt, &tuning);
            *gun.motion = Motion { linear: **velocity, ..default() };
        }
    }
}
