//! Sliding: little friction, a pull downhill, and carving.

use bevy::prelude::*;
use parapet_core::{avatar::Mode, input::Action, math::horizontal};

use super::carve;
use crate::mover::Moving;

pub fn applies(moving: &Moving) -> bool {
    let (tuning, me) = (&moving.tuning.slide, &moving.me);
    let is_sliding = *me.mode == Mode::Slide;
    let needed = if is_sliding { tuning.ends_below } else { tuning.starts_above };
    let is_steep = me.footing.floor.is_some_and(|floor| floor.y < tuning.slope.radians().cos());
    // On a slope the button starts a slide from rest. Holding it to creep uphill does not.
    let is_downhill =
        me.footing.floor.is_some_and(|floor| me.velocity.dot(horizontal(floor)) >= 0.0);
    let slips = is_steep && is_downhill && (is_sliding || moving.input.holds(Action::Crouch));
    me.wish.is_ducking && (slips || horizontal(**me.velocity).length() >= needed.0)
}

pub fn slide(moving: &mut Moving) {
    let Some(floor) = moving.me.footing.floor.filter(|_| *moving.me.mode == Mode::Slide) else {
        return;
    };
    let (tuning, dt, wish) = (&moving.tuning.slide, moving.clock.dt, moving.me.wish.way);
    let mut flat = horizontal(**moving.me.velocity);
    let forward = flat.normalize_or_zero();
    let leftward = forward.cross(wish).y;
    flat = carve(
        flat,
        forward,
        Quat::from_rotation_y(leftward * tuning.turn_rate.0.to_radians() * dt),
    );
    let friction = tuning.friction.0 * (1.0 - tuning.stick_on_friction.0 * wish.dot(forward));
    flat = flat.move_towards(Vec3::ZERO, friction * dt);
    let fastest = tuning.top_speed.0.max(flat.length());
    flat = (flat + horizontal(floor) * tuning.downhill.0 * dt).clamp_length_max(fastest);
    **moving.me.velocity = flat.with_y(moving.me.velocity.y);
}
