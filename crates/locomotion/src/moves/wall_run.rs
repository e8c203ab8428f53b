//! Running along a wall.

use bevy::prelude::*;
use parapet_core::{avatar::Mode, math::horizontal};

use super::climb::Climb;
use crate::mover::Moving;

fn speed_along(velocity: Vec3, normal: Vec3) -> f32 {
    horizontal(velocity).reject_from_normalized(normal).length()
}

pub fn is_running(moving: &Moving) -> bool {
    let speed = moving.me.wall.normal.map(|normal| speed_along(**moving.me.velocity, normal));
    speed >= Some(moving.tuning.wall.slowest_run.0)
}

pub fn applies(moving: &Moving) -> bool {
    let (tuning, me) = (&moving.tuning.wall, &moving.me);
    me.wall.normal.is_some_and(|normal| {
        let stick_away = me.wish.way.dot(normal);
        let is_staying =
            *me.mode == Mode::Wall || me.velocity.dot(normal) < tuning.slowest_run.0 / 2.0;
        stick_away < tuning.stick_away.0
            && is_staying
            && (is_running(moving) || stick_away < -tuning.stick_away.0)
    })
}

pub fn run_on_wall(moving: &mut Moving, climb: &Climb) {
    let Some(normal) =
        moving.me.wall.normal.filter(|_| *moving.me.mode == Mode::Wall && !climb.is_active())
    else {
        return;
    };
    let (tuning, dt) = (&moving.tuning.wall, moving.clock.dt);
    let run = horizontal(**moving.me.velocity).reject_from_normalized(normal);
    if moving.me.wish.way.dot(run) <= 0.0 {
        **moving.me.velocity -= run.clamp_length_max(tuning.friction.0 * dt);
    }
    let velocity = &mut **moving.me.velocity;
    let fastest_fall = tuning.fall_by_speed.at(speed_along(*velocity, normal));
    if velocity.y < -fastest_fall {
        velocity.y = (velocity.y + tuning.catch.0 * dt).min(-fastest_fall);
    }
    // The wall takes back whatever of this push it stops, so it is felt only round a curve.
    *velocity -= normal * tuning.hold.0 * dt;
}
