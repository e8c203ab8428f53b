//! Puts the hands where the controllers are, as far as walls allow.

use bevy::prelude::*;
use bevy_rapier3d::parry::shape::Ball;
use parapet_core::{
    Avatar, Clock, Controls, Custody, Device, Origin, PlayerId, Pose, Settings, Side, Socket,
    Solids,
};

use super::{Hand, Hands, Squeeze};
use crate::{HandsTuning, data::Threshold};

/// Moves what the player carries as the play space has moved, so that whatever eases from its
/// last pose starts from the right place at any speed, and through turns and relocations. On a
/// flat screen the hands go with the view, which a mouse turns faster than any arm could.
pub fn carry_with_player(
    controls: Res<Controls>,
    me: Res<PlayerId>,
    player: Single<(&Origin, &mut Avatar)>,
    mut items: Query<(&Custody, &mut Pose)>,
    mut earlier: Local<Option<[Pose; 2]>>,
) {
    let (origin, mut avatar) = player.into_inner();
    let now = [**origin, avatar.head];
    let earlier = earlier.replace(now).unwrap_or(now);
    let frame = usize::from(controls.device == Device::Flat);
    let carry = |pose: &mut Pose| *pose = now[frame] * pose.within(earlier[frame]);
    for side in Side::BOTH {
        carry(&mut avatar.hands[side].pose);
    }
    for (_, mut pose) in items.iter_mut().filter(|item| *item.0 == Custody::Carried(*me)) {
        carry(&mut pose);
    }
}

pub fn track_hands(
    clock: Res<Clock>,
    (controls, settings): (Res<Controls>, Res<Settings>),
    tuning: Res<HandsTuning>,
    solids: Solids,
    player: Single<(&mut Hands, &Origin, &Avatar)>,
) {
    let (mut hands, origin, avatar) = player.into_inner();
    let body = Pose::new(avatar.feet.with_y(origin.pos.y), Quat::from_rotation_y(avatar.heading));
    for side in Side::BOTH {
        let (hand, controller) = (&mut hands[side], controls.hands[side]);
        hand.lever.read(controller.grip, tuning.grip);
        let is_frozen = clock.is_paused() || controls.is_away;
        hand.latch(is_frozen, settings.toggle_grip);
        hand.is_latched &= controls.device == Device::Headset;
        let grip = match is_frozen {
            true => f32::from(hand.grip.is_closed),
            false => controller.grip.max(f32::from(hand.is_latched)),
        };
        hand.grip.read(grip, tuning.grip);
        hand.trigger.read(controller.trigger, tuning.trigger);
        // A finger that was on the trigger all through a system menu has not just pulled it.
        if !std::mem::replace(&mut hand.was_tracked, controller.tracked) && controller.tracked {
            hand.trigger.was_closed |= hand.trigger.is_closed;
        }
        // On a flat screen the hands swing with the mouse, which is no throw.
        if controller.tracked && controls.device == Device::Headset {
            hand.swing.record(clock.time, controller.pose, &tuning);
        } else {
            hand.swing.forget();
        }
        let wanted = if controller.tracked {
            hand.on_body = (**origin * controller.pose).within(body);
            **origin * controller.pose
        } else {
            body * hand.on_body
        };
        let pos = stop_at_walls(wanted.pos, hand.pose.pos, avatar, &solids, &tuning);
        hand.pose = Pose::new(pos, wanted.rot);
    }
}

/// A hand gets there either straight from the body or onward from where it was, which lets it
/// reach round a corner or under a table, and never leaves it stuck behind one.
fn stop_at_walls(
    wanted: Vec3,
    earlier: Vec3,
    avatar: &Avatar,
    solids: &Solids,
    tuning: &HandsTuning,
) -> Vec3 {
    let ball = Ball::new(tuning.hand_radius.0);
    let shortfall =
        |from: Vec3| solids.slide(&ball, from, wanted - from, |normal| normal) - (wanted - from);
    // The body is never inside a wall, as the head may be.
    let direct = shortfall(avatar.feet.with_y(avatar.head.pos.y - tuning.reach.item.0));
    let is_continuous = earlier.distance(wanted) < tuning.reach.breakaway.0;
    let onward = (direct != Vec3::ZERO && is_continuous).then(|| shortfall(earlier));
    wanted + onward.filter(|onward| onward.length() < direct.length()).unwrap_or(direct)
}

impl Hand {
    /// What is held through a pause, or taken with a toggled grip, stays until the next squeeze.
    fn latch(&mut self, is_frozen: bool, is_toggled: bool) {
        let has_item = self.hold.is_some_and(|hold| hold.socket != Socket::Handle);
        self.is_latched = match is_toggled {
            _ if is_frozen => has_item,
            true if self.lever.just_closed() => !self.is_latched,
            true => self.is_latched && has_item,
            false => self.is_latched && has_item && !self.lever.is_closed,
        };
    }
}

impl Squeeze {
    fn read(&mut self, amount: f32, threshold: Threshold) {
        let needed = if self.is_closed { threshold.opens } else { threshold.closes };
        *self = Self { amount, is_closed: amount > needed.0, was_closed: self.is_closed };
    }
}
