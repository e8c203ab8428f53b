//! Snap turning, about the head.

use bevy::prelude::*;
use parapet_core::{Body, Input, Origin, Settings};

use crate::tuning::MovementTuning;

pub fn snap_turn(
    input: Input,
    settings: Res<Settings>,
    tuning: Res<MovementTuning>,
    player: Single<(&mut Origin, &mut Body)>,
) {
    let push = |turn: f32| {
        i8::from(turn > tuning.turn_threshold.0) - i8::from(turn < -tuning.turn_threshold.0)
    };
    if push(input.turn) == 0 || push(input.turn) == push(input.earlier().turn) {
        return;
    }
    let (mut origin, mut body) = player.into_inner();
    let angle = -f32::from(push(input.turn)) * settings.snap_turn.to_radians();
    let head_before = origin.rot * input.head.pos;
    origin.rot = (Quat::from_rotation_y(angle) * origin.rot).normalize();
    let head_after = origin.rot * input.head.pos;
    origin.pos += head_before - head_after;
    body.heading += angle;
}
