//! Snap turning, about the head. Nothing else in the game turns the view.

use bevy::prelude::*;
use parapet_core::Settings;

use crate::mover::Moving;

pub fn snap_turn(mut moving: Moving, settings: Res<Settings>) {
    let threshold = moving.tuning.push_threshold.0;
    let push = |turn: f32| i8::from(turn > threshold) - i8::from(turn < -threshold);
    let (now, head) = (push(moving.input.turn), moving.input.head.pos);
    if now == 0 || now == push(moving.input.earlier().turn) {
        return;
    }
    let angle = -f32::from(now) * settings.snap_turn.to_radians();
    let origin = &mut moving.me.origin;
    let head_before = origin.rot * head;
    origin.rot = (Quat::from_rotation_y(angle) * origin.rot).normalize();
    let head_after = origin.rot * head;
    origin.pos += head_before - head_after;
    moving.me.body.heading += angle;
}
