//! Moves the body by its velocity. Every part of the way is swept, so nothing is passed through
//! at any speed.

use bevy::prelude::*;
use bevy_rapier3d::parry::shape::Capsule;
use parapet_core::{Relocate, horizontal};

use crate::{footing::find_floor, mover::Moving, moves::jump::JumpGrace};

/// Metres within which feet count as on a floor.
const TOUCHING: f32 = 0.005;
/// Metres walked between looks at the floor: less than a stair's tread.
const STRIDE: f32 = 0.12;
const MOST_STRIDES: f32 = 12.0;

/// Travel uses the mean of this and the final velocity, which is exact under steady
/// acceleration at any frame rate.
pub fn note_velocity(mut moving: Moving) {
    moving.me.footing.middle_at_start = moving.middle();
    moving.me.footing.velocity_at_start = **moving.me.velocity;
}

pub fn travel(mut moving: Moving) {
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
        stride(&mut moving, travel);
    }
    moving.me.footing.left_at = moving.me.body.feet;
}

fn stride(moving: &mut Moving, mut travel: Vec3) {
    let (is_walking, climb_rate) = (moving.is_standing(), moving.climb_rate());
    let (me, solids) = (&mut *moving.me, &moving.solids);
    if let Some(floor) = me.footing.floor.filter(|_| is_walking) {
        travel.y = -horizontal(travel).dot(floor) / floor.y;
    }
    let (before, velocity_before) = (me.body.feet, **me.velocity);
    let least_upness = moving.tuning.least_upness();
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

    let reach = if is_walking { me.body.step_height } else { TOUCHING };
    let floor = find_floor(solids, &me.body, reach, least_upness);
    let is_falling = velocity_before.y <= 0.0;
    let floor = floor.filter(|floor| is_falling || floor.height > me.body.feet.y + TOUCHING);
    let had_floor = me.footing.floor.take().is_some();
    if let Some(floor) = floor {
        let wanted = floor.height - me.body.feet.y;
        let rise = solids
            .slide(&capsule, centre + made, Vec3::Y * wanted, |_| Vec3::NEG_Y * wanted.signum())
            .y;
        if rise < wanted - TOUCHING && horizontal(made) != Vec3::ZERO {
            // There is no headroom on this floor, so the way onto it is a wall.
            me.body.feet = before;
            **me.velocity = Vec3::ZERO;
        } else {
            // The view glides over a step. It does not lag behind a fall that ends.
            let step = if is_walking {
                rise
            } else {
                (me.body.feet.y + rise - before.y.max(me.body.feet.y)).max(0.0)
            };
            me.body.step_lag -= step;
            me.body.feet.y += rise;
        }
        if is_falling {
            if !had_floor {
                (me.footing.impact, me.footing.since_landing) = (Some(-velocity_before.y), 0.0);
                // A fall onto a slope or an edge gains no sideways speed from the bounce.
                let speed = horizontal(velocity_before).length();
                **me.velocity = horizontal(**me.velocity).clamp_length_max(speed);
            }
            me.velocity.y = 0.0;
            me.footing.floor = Some(floor.normal);
        }
    }
    if is_walking && me.footing.floor.is_none() {
        // The end of a ramp launches.
        me.velocity.y = me.velocity.y.max(climb_rate);
    }
    me.origin.pos += horizontal(me.body.feet - before);
}

/// A body that has been put somewhere else does not stand on the floor that it left.
pub fn notice_relocation(mut moving: Moving, mut grace: Single<&mut JumpGrace>) {
    let body = *moving.me.body;
    if body.feet.distance(moving.me.footing.left_at) > body.step_height {
        let least_upness = moving.tuning.least_upness();
        let floor = find_floor(&moving.solids, &body, TOUCHING, least_upness);
        moving.me.footing.floor = floor.map(|floor| floor.normal);
        moving.me.footing.is_wedged = false;
        **grace = JumpGrace::default();
    }
}

/// Moves a body that has been put inside something to the nearest free place.
pub fn free_from_solids(moving: Moving, mut relocations: MessageWriter<Relocate>) {
    /// Metres of overlap that rounding could not explain.
    const DEEP: f32 = 0.05;
    const WAYS: [Vec3; 5] = [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
    /// Each is a quarter farther than the last, so the last is over a kilometre away.
    const TRIES: i32 = 45;
    let (capsule, centre) = moving.me.body.capsule();
    let core = Capsule { radius: (capsule.radius - DEEP).max(DEEP), ..capsule };
    if moving.solids.overlaps(&core, centre) {
        let mut shifts =
            (0..TRIES).flat_map(|nth| WAYS.map(|way| way * 2.0 * DEEP * 1.25_f32.powi(nth)));
        if let Some(shift) = shifts.find(|&shift| !moving.solids.overlaps(&capsule, centre + shift))
        {
            relocations.write(Relocate(moving.me.body.feet + shift));
        }
    }
}
