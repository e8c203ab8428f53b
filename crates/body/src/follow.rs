//! Brings the body after the head, and the origin after the feet.

use bevy::prelude::*;
use parapet_core::{
    Avatar, Body, Clock, Controls, Device, Origin, Solids, Stance, Velocity, ease_fraction,
    horizontal, shortest_turn,
};

use crate::{lean::lean_beyond, tuning::BodyTuning};

pub fn slide_after_head(
    controls: Res<Controls>,
    tuning: Res<BodyTuning>,
    solids: Solids,
    player: Single<(&mut Body, &Origin)>,
) {
    let (mut body, origin) = player.into_inner();
    let excess = lean_beyond(tuning.leeway, body.feet, **origin * controls.head.pos);
    let (capsule, centre) = body.capsule();
    let as_wall = |normal: Vec3| horizontal(normal).normalize_or(normal);
    body.feet += horizontal(solids.slide(&capsule, centre, excess, as_wall));
}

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
    tuning: Res<BodyTuning>,
    player: Single<(&mut Body, &Stance, &mut Origin, &mut Avatar)>,
) {
    let (mut body, stance, mut origin, mut avatar) = player.into_inner();
    body.step_lag *= 1.0 - ease_fraction(clock.dt, tuning.step_ease.0);
    origin.pos.y = body.feet.y + body.step_lag + stance.lift - stance.stoop;
    avatar.build = stance.build;
    avatar.feet = body.feet;
    avatar.heading = body.heading;
    avatar.head = **origin * controls.head;
}
