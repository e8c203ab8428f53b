//! Hovering: a slow sink, a cushion over the floor, and a lift up walls.

use bevy::prelude::*;
use parapet_core::{avatar::Mode, input::Action, time::ease_fraction};

use super::{drag_above, jump::JumpGrace, power::PowerDrain, wall_run};
use crate::mover::Moving;

fn is_pressing_on_wall(moving: &Moving) -> bool {
    let is_into = |normal: Vec3| moving.me.wish.way.dot(normal) < -moving.tuning.wall.stick_away.0;
    moving.me.wall.normal.is_some_and(is_into)
}

/// On a controller one button both jumps and hovers. The jump comes first: the hover waits for
/// its top, and keeps out of the way of one that is buffered, and of a wall run.
pub fn applies(moving: &Moving, grace: &JumpGrace) -> bool {
    let is_jumping = moving.input.holds(Action::Jump) && *moving.me.mode != Mode::Hover;
    let is_rising = moving.me.velocity.y > 0.0 && !is_pressing_on_wall(moving);
    let must_wait = is_jumping
        && (is_rising
            || wall_run::is_running(moving)
            || moving.is_standing()
            || grace.is_waiting());
    moving.input.holds(Action::Hover) && !must_wait
}

pub fn hover(moving: &mut Moving, drain: &mut PowerDrain) {
    if *moving.me.mode != Mode::Hover {
        return;
    }
    let (tuning, dt) = (&moving.tuning.hover, moving.clock.dt);
    let strength = tuning.strength_by_power.at(moving.me.meters.power);
    let (body, cushion) = (&moving.me.body, tuning.cushion.0);
    let floor = moving
        .solids
        .ray(body.feet + Vec3::Y * body.step_height, Vec3::NEG_Y * (body.step_height + cushion));
    let squash = floor
        .map_or(0.0, |floor| 1.0 - (floor.distance - body.step_height) / cushion.max(f32::EPSILON));
    let lift = if is_pressing_on_wall(moving) { 1.0 } else { squash.min(1.0) };
    let at_full_power = (-tuning.sink.0).lerp(tuning.climb.0, lift);
    let wanted = (-tuning.drained_sink.0).lerp(at_full_power, strength);

    let me = &mut moving.me;
    // It eases from the speed before gravity, so that it settles exactly on the wanted one.
    let eased = me.footing.velocity_at_start.y.lerp(wanted, ease_fraction(dt, tuning.ease.0));
    if me.velocity.y < wanted {
        me.velocity.y = me.velocity.y.max(eased.min(wanted));
    }
    **me.velocity = drag_above(**me.velocity, tuning.top_speed.0, ease_fraction(dt, tuning.drag.0));
    drain.spend(&mut me.meters, dt / tuning.lasts.0.max(f32::EPSILON));
}
