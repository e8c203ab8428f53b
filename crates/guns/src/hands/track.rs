//! Puts the hands where the controllers are, as far as walls allow.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Socket},
    courier::{Body, Origin},
    grip::{Gaze, Grips, Seeker},
    id::PlayerId,
    input::{Action, Device, Input, Tracking},
    item::Ownership,
    math::{Pose, Side},
    physics::{Solids, ball},
    settings::Settings,
    time::Clock,
};

use crate::{
    data::{ArmsTuning, HandsTuning, Threshold},
    state::hands::{AnalogButton, Hand, Hands},
};

/// The origin and the head, as the last step left them.
#[derive(Component, Default)]
pub struct LastFrames(Option<[Pose; 2]>);

/// Moves what the player carries as the play space has moved, so that whatever eases from its
/// last pose starts from the right place at any speed, and through turns and relocations. On a
/// flat screen the hands go with the view, which a mouse turns faster than any arm could.
pub fn carry_with_player(
    mut couriers: Query<(&PlayerId, &Input, &Origin, &mut Avatar, &mut LastFrames)>,
    mut items: Query<(&Ownership, &mut Pose)>,
) {
    for (me, controls, origin, mut avatar, mut earlier) in &mut couriers {
        let now = [**origin, avatar.head];
        let earlier = earlier.0.replace(now).unwrap_or(now);
        let frame = usize::from(controls.device == Device::Flat);
        let carry = |pose: &mut Pose| *pose = now[frame] * pose.within(earlier[frame]);
        for side in Side::BOTH {
            carry(&mut avatar.hands[side].pose);
        }
        for (_, mut pose) in items.iter_mut().filter(|item| *item.0 == Ownership::Carried(*me)) {
            carry(&mut pose);
        }
    }
}

pub fn track_hands(
    (clock, tuning, arms): (Res<Clock>, Res<HandsTuning>, Res<ArmsTuning>),
    solids: Solids,
    mut couriers: Query<(
        (&mut Hands, &mut Grips),
        (&Input, &Tracking, &Settings),
        (&Origin, &Avatar, &Body),
    )>,
) {
    for ((mut hands, mut grips), (controls, tracking, settings), (origin, avatar, capsule)) in
        &mut couriers
    {
        // The body is never inside a wall, as the head may be.
        let chest = (avatar.head.pos.y - tuning.reach.item.0).min(capsule.neck().y);
        let chest = avatar.feet.with_y(chest);
        let body =
            Pose::new(avatar.feet.with_y(origin.pos.y), Quat::from_rotation_y(avatar.heading));
        for side in Side::BOTH {
            let (hand, controller) = (&mut hands[side], controls.hands[side]);
            hand.lever.read(controller.grip, tuning.grip);
            let is_frozen = clock.is_paused() || controls.is_away;
            // A menu in co-op pauses nothing, and a climber who opens it must not fall.
            let is_on_target = grips[side].held.is_some();
            let is_frozen = is_frozen || is_on_target && controls.is_interrupted;
            hand.latch(is_on_target, is_frozen, settings.toggle_grip);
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
            let track = controls.are_swings_meant().then_some(&tracking.hands[side]);
            hand.swing.record(&clock, track, &tuning);
            let wanted = if controller.tracked {
                hand.aim_correction = controller.aim_correction();
                let wanted = **origin * controller.pose * Pose::turned(hand.aim_correction);
                hand.on_body = wanted.within(body);
                wanted
            } else {
                body * hand.on_body
            };
            let pos = stop_at_walls(wanted.pos, hand.pose.pos, chest, &solids, (&tuning, &arms));
            hand.pose = Pose::new(pos, wanted.rot);

            hand.closed_for = match hand.grip.just_closed() {
                true => Some(0.0),
                false => hand.closed_for.map(|it| it + clock.dt).filter(|_| hand.grip.is_closed),
            };
            let grip = &mut grips[side];
            grip.held.take_if(|_| !hand.grip.is_closed);
            (grip.hand, grip.controller) = (hand.glove(), wanted.pos);
            grip.throw = origin.rot * hand.swing.peak(&tuning).linear;
            grip.has_item = hand.hold.is_some();
            grip.is_parked = is_frozen || hand.is_latched && !settings.toggle_grip;
            grip.held_for += clock.dt;
        }
    }
}

pub fn begin_seeking(
    tuning: Res<HandsTuning>,
    mut couriers: Query<(&mut Grips, &Input, &Settings, &Avatar)>,
) {
    for (mut grips, input, settings, avatar) in &mut couriers {
        let (range, cone) = (tuning.reach.gaze_range.0, tuning.reach.pull_cone.radians());
        let gaze = Gaze { eyes: avatar.head, range, stoop: tuning.reach.gaze_stoop.0, cone };
        let by_gaze =
            (input.device == Device::Flat).then_some((settings.main_hand().other(), Some(gaze)));
        let is_meant = |side| input.device == Device::Headset || input.holds(Action::grasp(side));
        let by_hand =
            Side::BOTH.map(|side| (grips.is_empty(side) && is_meant(side)).then_some((side, None)));
        grips.top_speed = None;
        grips.seekers.clear();
        for (side, gaze) in by_hand.into_iter().chain([by_gaze]).flatten() {
            let hand = grips[side].hand;
            grips.seekers.push(Seeker { side, hand, gaze, best: None });
        }
    }
}

/// A hand gets there either straight from the body or onward from where it was, which lets it
/// reach round a corner or under a table, and never leaves it stuck behind one.
fn stop_at_walls(
    wanted: Vec3,
    earlier: Vec3,
    chest: Vec3,
    solids: &Solids,
    (tuning, arms): (&HandsTuning, &ArmsTuning),
) -> Vec3 {
    let shape = ball(tuning.hand_radius.0);
    let shortfall =
        |from: Vec3| solids.slide(&shape, from, wanted - from, |normal| normal) - (wanted - from);
    let direct = shortfall(chest);
    let is_continuous = earlier.distance(wanted) < tuning.reach.breakaway.0;
    let onward = (direct != Vec3::ZERO && is_continuous).then(|| shortfall(earlier));
    let is_better = |onward: &Vec3| {
        onward.length() < direct.length() && can_reach(chest, wanted + *onward, solids, arms)
    };
    wanted + onward.filter(is_better).unwrap_or(direct)
}

/// Whether an arm that bends once has a clear way to the hand.
fn can_reach(chest: Vec3, hand: Vec3, solids: &Solids, arms: &ArmsTuning) -> bool {
    let along = Transform::default().looking_to(hand - chest, Vec3::Y);
    let bends = [along.right(), along.left(), along.up(), along.down()];
    let elbows = bends.map(|way| chest.midpoint(hand) + way * arms.elbow.0);
    // The last drops from the shoulder, as under a table.
    elbows.into_iter().chain([chest.with_y(hand.y)]).any(|elbow| {
        solids.ray(chest, elbow - chest).is_none() && solids.ray(elbow, hand - elbow).is_none()
    })
}

impl Hand {
    /// What is held through a pause, or taken with a toggled grip, stays until the next squeeze.
    fn latch(&mut self, is_on_target: bool, is_frozen: bool, is_toggled: bool) {
        let has_item = is_on_target || self.hold.is_some_and(|hold| hold.socket != Socket::Handle);
        self.is_latched = match is_toggled {
            _ if is_frozen => has_item,
            true if self.lever.just_closed() => !self.is_latched,
            true => self.is_latched && has_item,
            false => self.is_latched && has_item && !self.lever.is_closed,
        };
    }
}

impl AnalogButton {
    fn read(&mut self, amount: f32, threshold: Threshold) {
        let needed = if self.is_closed { threshold.opens } else { threshold.closes };
        *self = Self { amount, is_closed: amount > needed.0, was_closed: self.is_closed };
    }
}
