//! Moves the body by its velocity. Every part of the way is swept, so nothing is passed through
//! at any speed.

use bevy::prelude::*;
use parapet_core::{courier::Body, math::horizontal};

use crate::{
    crowd::stop_at_guards,
    footing::{TOUCHING, find_floor},
    mover::Moving,
};

/// Metres walked between looks at the floor: less than a stair's tread.
const STRIDE: f32 = 0.12;
const MOST_STRIDES: f32 = 12.0;

/// Travel uses the mean of this and the final velocity, which is exact under steady
/// acceleration at any frame rate.
pub fn note_velocity(moving: &mut Moving) {
    moving.me.footing.middle_at_start = moving.middle();
    moving.me.footing.velocity_at_start = **moving.me.velocity;
}

pub fn move_body(moving: &mut Moving) {
    let dt = moving.clock.dt;
    let mut travel = moving.me.footing.velocity_at_start.midpoint(**moving.me.velocity) * dt;
    let strides = match moving.is_standing() {
        true => (horizontal(travel).length() / STRIDE).ceil().clamp(1.0, MOST_STRIDES),
        false => 1.0,
    };
    let footing = &mut moving.me.footing;
    (footing.impact, footing.since_landing) = (None, footing.since_landing + dt);
    travel /= strides;
    for _ in 0..strides as u32 {
        stride(moving, travel);
    }
    moving.me.footing.left_at = moving.me.body.feet;
}

fn stride(moving: &mut Moving, travel: Vec3) {
    let mut travel = stop_at_guards(moving, travel);
    let (is_walking, climb_rate) = (moving.is_standing(), moving.climb_rate());
    if let Some(floor) = moving.me.footing.floor.filter(|_| is_walking) {
        travel.y = -horizontal(travel).dot(floor) / floor.y;
    }
    let (before, velocity_before) = (*moving.me.body, **moving.me.velocity);
    let made = slide_along_walls(moving, travel, is_walking);

    let body = *moving.me.body;
    let reach = if is_walking { body.step_height } else { TOUCHING };
    let floor = find_floor(moving.solids, &body, reach, moving.tuning.least_upness());
    let is_falling = velocity_before.y <= 0.0;
    let floor = floor.filter(|floor| is_falling || floor.height > body.feet.y + TOUCHING);
    let had_floor = moving.me.footing.floor.take().is_some();
    if let Some(floor) = floor {
        step_onto(moving, floor.height, before, made, is_walking);
        if is_falling {
            if !had_floor {
                touch_down(moving, velocity_before);
            }
            moving.me.velocity.y = 0.0;
            moving.me.footing.floor = Some(floor.normal);
        }
    }
    let me = &mut moving.me;
    if is_walking && me.footing.floor.is_none() {
        // The end of a ramp launches.
        me.velocity.y = me.velocity.y.max(climb_rate);
    }
    me.origin.pos += horizontal(me.body.feet - before.feet);
}

/// Returns the way that was made.
fn slide_along_walls(moving: &mut Moving, travel: Vec3, is_walking: bool) -> Vec3 {
    let (me, solids) = (&mut moving.me, moving.solids);
    let (capsule, centre) = me.body.capsule();
    let made = solids.slide(&capsule, centre, travel, |normal| {
        // The capsule's round foot must not ride up what is too high to step on.
        let normal = if is_walking { horizontal(normal).normalize_or(normal) } else { normal };
        let into = me.velocity.dot(normal).min(0.0);
        **me.velocity -= normal * into;
        normal
    });
    me.body.feet += made;
    me.footing.is_wedged = !is_walking && travel.y < 0.0 && made.y > travel.y / 10.0;
    made
}

/// Brings the feet to a floor's height, at the end of the way `made` from `before`.
fn step_onto(moving: &mut Moving, height: f32, before: Body, made: Vec3, is_walking: bool) {
    let (me, solids) = (&mut moving.me, moving.solids);
    let (capsule, centre) = before.capsule();
    let wanted = height - me.body.feet.y;
    let rise = solids
        .slide(&capsule, centre + made, Vec3::Y * wanted, |_| Vec3::NEG_Y * wanted.signum())
        .y;
    if rise < wanted - TOUCHING && horizontal(made) != Vec3::ZERO {
        // There is no headroom on this floor, so the way onto it is a wall.
        me.body.feet = before.feet;
        **me.velocity = Vec3::ZERO;
        return;
    }
    // The view glides over a step. It does not lag behind a fall that ends.
    let step = if is_walking {
        rise
    } else {
        (me.body.feet.y + rise - before.feet.y.max(me.body.feet.y)).max(0.0)
    };
    me.body.step_lag -= step;
    me.body.feet.y += rise;
}

fn touch_down(moving: &mut Moving, velocity_before: Vec3) {
    let me = &mut moving.me;
    (me.footing.impact, me.footing.since_landing) = (Some(-velocity_before.y), 0.0);
    // A fall onto a slope or an edge gains no sideways speed from the bounce.
    let speed = horizontal(velocity_before).length();
    **me.velocity = horizontal(**me.velocity).clamp_length_max(speed);
}
