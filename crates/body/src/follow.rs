//! Brings the body after the head, and the origin after the feet.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use parapet_core::{
    Avatar, Body, Clock, Controls, Device, Origin, Solids, Stance, ease_fraction, horizontal,
};

use crate::tuning::BodyTuning;

pub fn slide_after_head(
    controls: Res<Controls>,
    tuning: Res<BodyTuning>,
    solids: Solids,
    player: Single<(&mut Body, &Origin)>,
) {
    let (mut body, origin) = player.into_inner();
    let lean = horizontal(**origin * controls.head.pos - body.feet);
    let excess = lean - lean.clamp_length_max(tuning.leeway.0);
    let (capsule, centre) = body.capsule();
    let as_wall = |normal: Vec3| horizontal(normal).normalize_or(normal);
    body.feet += horizontal(solids.slide(&capsule, centre, excess, as_wall));
}

pub fn turn_after_head(
    clock: Res<Clock>,
    controls: Res<Controls>,
    tuning: Res<BodyTuning>,
    player: Single<(&mut Body, &Origin)>,
    mut coming_round: Local<bool>,
) {
    /// The share of the tolerance within which the hips have caught up.
    const CAUGHT_UP: f32 = 0.1;
    let (mut body, origin) = player.into_inner();
    let head = **origin * controls.head;
    if controls.device == Device::Flat {
        body.heading = head.yaw();
        return;
    }
    if head.forward().y.abs() > tuning.steepest_look.radians().sin() {
        return;
    }
    let twist = (head.yaw() - body.heading + PI).rem_euclid(TAU) - PI;
    let share = if *coming_round { CAUGHT_UP } else { 1.0 };
    *coming_round = twist.abs() > share * tuning.yaw_tolerance.radians();
    if *coming_round {
        body.heading += twist * ease_fraction(clock.dt, tuning.yaw_ease.0);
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
    origin.pos.y = body.feet.y + body.step_lag - stance.stoop;
    avatar.feet = body.feet;
    avatar.heading = body.heading;
    avatar.head = **origin * controls.head;
}
