//! Turns the body after the head, and brings the origin after the feet.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::{Body, Origin, Stance, Velocity},
    input::{Device, Input},
    math::{horizontal, shortest_turn},
    time::{Clock, ease_fraction},
};

use crate::{solve::Anatomy, tuning::BodyTuning};

#[derive(Component, Default)]
pub struct Turning {
    is_coming_round: bool,
    /// The head's place in the room, a moment late. How far it trails measures its speed.
    trailing: Option<Vec3>,
}

pub fn turn_after_head(
    (clock, tuning): (Res<Clock>, Res<BodyTuning>),
    mut couriers: Query<(&Input, &mut Body, &Origin, &Velocity, &mut Turning)>,
) {
    for (input, mut body, origin, velocity, mut turning) in &mut couriers {
        let (head, in_room) = (**origin * input.head, horizontal(input.head.pos));
        let ease = ease_fraction(clock.dt, tuning.yaw_ease.0);
        let trailing = turning.trailing.unwrap_or(in_room).lerp(in_room, ease);
        turning.trailing = Some(trailing);
        if input.device == Device::Flat {
            body.heading = head.yaw();
            continue;
        }
        if head.forward().y.abs() > tuning.steepest_look.radians().sin() {
            continue;
        }
        let speed = trailing.distance(in_room) / tuning.yaw_ease.0.max(f32::EPSILON)
            + horizontal(**velocity).length();
        let tolerance =
            tuning.yaw_tolerance.at(if turning.is_coming_round { f32::MAX } else { speed });
        let twist = shortest_turn(body.heading, head.yaw());
        // Head and hands that agree show where the body really faces, whatever a glance did to it.
        let across = horizontal(input.hands.right.pose.pos - input.hands.left.pose.pos);
        let right = Quat::from_rotation_y(input.head.yaw()) * Vec3::X;
        let is_square = across.angle_between(right) < tuning.square_hands.radians();
        let is_astray = is_square && twist.abs() > 2.0 * tuning.square_hands.radians();
        turning.is_coming_round = is_astray || twist.abs() > tolerance.to_radians();
        if turning.is_coming_round {
            body.heading += twist * ease;
        }
    }
}

pub fn place_head(
    (clock, tuning, anatomy): (Res<Clock>, Res<BodyTuning>, Res<Anatomy>),
    mut couriers: Query<(&Input, &mut Body, &mut Stance, &mut Origin, &mut Avatar)>,
) {
    for (input, mut body, mut stance, mut origin, mut avatar) in &mut couriers {
        stance.head_joint = anatomy.head_joint.0;
        body.step_lag *= 1.0 - ease_fraction(clock.dt, tuning.step_ease.0);
        origin.pos.y = body.feet.y + body.step_lag + stance.lift - stance.stoop;
        avatar.build = stance.build;
        avatar.feet = body.feet;
        avatar.heading = body.heading;
        avatar.head = **origin * input.head;
    }
}
