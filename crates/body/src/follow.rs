//! Turns the body after the head, and brings the origin after the feet.

use bevy::prelude::*;
use parapet_core::{
    Avatar, Body, Clock, Controls, Device, Origin, Stance, Velocity, ease_fraction, horizontal,
    shortest_turn,
};

use crate::{Anatomy, tuning::BodyTuning};

#[derive(Default)]
pub struct Turning {
    is_coming_round: bool,
    /// The head's place in the room, a moment late. How far it trails measures its speed.
    trailing: Option<Vec3>,
}

pub fn turn_after_head(
    clock: Res<Clock>,
    controls: Res<Controls>,
    tuning: Res<BodyTuning>,
    player: Single<(&mut Body, &Origin, &Velocity)>,
    mut turning: Local<Turning>,
) {
    let (mut body, origin, velocity) = player.into_inner();
    let (head, in_room) = (**origin * controls.head, horizontal(controls.head.pos));
    let ease = ease_fraction(clock.dt, tuning.yaw_ease.0);
    let trailing = turning.trailing.unwrap_or(in_room).lerp(in_room, ease);
    turning.trailing = Some(trailing);
    if controls.device == Device::Flat {
        body.heading = head.yaw();
        return;
    }
    if head.forward().y.abs() > tuning.steepest_look.radians().sin() {
        return;
    }
    let speed = trailing.distance(in_room) / tuning.yaw_ease.0.max(f32::EPSILON)
        + horizontal(**velocity).length();
    let tolerance = tuning.yaw_tolerance.at(if turning.is_coming_round { f32::MAX } else { speed });
    let twist = shortest_turn(body.heading, head.yaw());
    // Head and hands that agree show where the body really faces, whatever a glance did to it.
    let across = horizontal(controls.hands.right.pose.pos - controls.hands.left.pose.pos);
    let right = Quat::from_rotation_y(controls.head.yaw()) * Vec3::X;
    let is_square = across.angle_between(right) < tuning.square_hands.radians();
    let is_astray = is_square && twist.abs() > 2.0 * tuning.square_hands.radians();
    turning.is_coming_round = is_astray || twist.abs() > tolerance.to_radians();
    if turning.is_coming_round {
        body.heading += twist * ease;
    }
}

pub fn place_head(
    clock: Res<Clock>,
    controls: Res<Controls>,
    (tuning, anatomy): (Res<BodyTuning>, Res<Anatomy>),
    player: Single<(&mut Body, &mut Stance, &mut Origin, &mut Avatar)>,
) {
    let (mut body, mut stance, mut origin, mut avatar) = player.into_inner();
    stance.head_joint = anatomy.head_joint.0;
    body.step_lag *= 1.0 - ease_fraction(clock.dt, tuning.step_ease.0);
    origin.pos.y = body.feet.y + body.step_lag + stance.lift - stance.stoop;
    avatar.build = stance.build;
    avatar.feet = body.feet;
    avatar.heading = body.heading;
    avatar.head = **origin * controls.head;
}
