//! Turning by the stick, about the head. Nothing else in the game turns the view.

use bevy::prelude::*;

use crate::mover::Moving;

pub fn turn(moving: &mut Moving) {
    let threshold = moving.tuning.push_threshold.0;
    let push = |turn: f32| i8::from(turn > threshold) - i8::from(turn < -threshold);
    let (now, head) = (push(moving.input.turn), moving.input.head.pos);
    let degrees = match moving.settings.smooth_turn {
        true => {
            moving.comfort.turning(moving.input.turn)
                * moving.settings.turn_speed
                * moving.clock.real_dt
        }
        false if now == push(moving.input.earlier().turn) => 0.0,
        false => f32::from(now) * moving.settings.snap_turn,
    };
    if degrees == 0.0 {
        return;
    }
    let angle = -degrees.to_radians();
    let origin = &mut moving.me.origin;
    let head_before = origin.rot * head;
    origin.rot = (Quat::from_rotation_y(angle) * origin.rot).normalize();
    let head_after = origin.rot * head;
    origin.pos += head_before - head_after;
    moving.me.body.heading += angle;
}
