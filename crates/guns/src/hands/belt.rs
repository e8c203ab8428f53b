//! The pouch and the holsters. They hang on the body, so turning the head does not move them.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar, courier::Velocity, id::PlayerId, item::Ownership, math::Pose,
    settings::Settings, time::Clock,
};

use crate::{
    data::{HandsTuning, Mount, Thing},
    state::{
        ease::PoseSource,
        gun::Gun,
        hands::{Belt, Hands},
        item::{Items, Motion, Spec},
    },
};

pub fn place_belt(tuning: Res<HandsTuning>, mut couriers: Query<(&mut Belt, &Avatar, &Settings)>) {
    for (mut belt, avatar, settings) in &mut couriers {
        let body = Pose::new(avatar.feet, Quat::from_rotation_y(avatar.heading));
        let place = |Mount { height, offset, pitch }, [out, up, forward]: [f32; 3]| {
            let height = (avatar.head.pos.y - avatar.feet.y) * height.0;
            let moved = Vec3::new(out * offset.0.x.signum(), height + up, -forward);
            let pitch = Quat::from_rotation_x(pitch.radians());
            body * Pose::new(offset.0 + moved, pitch).for_side(settings.main_hand())
        };
        belt.pouch = place(
            tuning.belt.pouch,
            [settings.pouch_out, settings.pouch_up, settings.pouch_forward],
        );
        let hips = [settings.holsters_out, settings.holsters_up, settings.holsters_forward];
        let mounts = tuning.belt.holsters.into_iter().zip([hips, hips, default(), default()]);
        for (holster, (mount, moved)) in belt.holsters.iter_mut().zip(mounts) {
            holster.pose = place(mount, moved);
        }
    }
}

pub fn pose_holstered_items(
    (clock, tuning): (Res<Clock>, Res<HandsTuning>),
    couriers: Query<(&Belt, &Velocity)>,
    mut items: Items,
) {
    for (belt, velocity) in &couriers {
        for (slot, holster) in belt.holsters.iter().enumerate() {
            if let Some(mut item) = holster.item.and_then(|it| items.get_mut(it).ok()) {
                let (source, pose) = (
                    PoseSource::Holster(slot),
                    holster.pose * item.thing.map_or(Pose::IDENTITY, lengthwise),
                );
                *item.pose = item.ease.follow(source, *item.pose, pose, clock.dt, &tuning);
                *item.motion = Motion { linear: **velocity, ..default() };
            }
        }
    }
}

/// With its middle at the holster's mouth, and its length where a barrel would be.
fn lengthwise(thing: &Thing) -> Pose {
    let length = Vec3::AXES[thing.half_size.max_position()];
    Pose::turned(Quat::from_rotation_arc(length, Vec3::Z)) * Pose::at(-thing.centre)
}

/// The guns that a player arrives with, from the last level or from before they left: long ones on
/// the shoulders, and the rest on the hips.
pub fn holster_returned_guns(
    mut couriers: Query<(&PlayerId, &mut Belt, &Hands)>,
    mut guns: Query<(Entity, &Ownership, &Spec, &mut Gun), Added<Gun>>,
) {
    for (me, mut belt, hands) in &mut couriers {
        for (entity, ownership, spec, mut gun) in &mut guns {
            let mut free =
                (0..belt.holsters.len()).filter(|&slot| belt.holsters[slot].item.is_none());
            let slot = if spec.stock.is_some() { free.next_back() } else { free.next() };
            if let Some(slot) = slot.filter(|_| {
                *ownership == Ownership::Carried(*me) && hands.carrier(entity).is_none()
            }) {
                (belt.holsters[slot].item, gun.holster) = (Some(entity), slot);
            }
        }
    }
}
