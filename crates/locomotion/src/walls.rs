//! Finds the nearest wall, by casting the capsule in all directions, and keeps clear of whatever
//! stands a little proud of it.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{avatar::Mode, math::horizontal, physics::Contact};

use crate::mover::Moving;

const DIRECTIONS: u8 = 8;

pub fn find_wall(moving: &mut Moving) {
    moving.me.wall.ignored_for -= moving.clock.dt;
    moving.me.wall.kept_for -= moving.clock.dt;
    let earlier = moving.me.wall.normal.take().unwrap_or_default();
    if moving.me.wall.ignored_for > 0.0 || moving.is_standing() {
        return;
    }
    if moving.me.wall.kept_for > 0.0 && earlier != Vec3::ZERO {
        moving.me.wall.normal = Some(earlier);
        return;
    }
    let (tuning, (capsule, centre)) = (&moving.tuning.wall, moving.me.body.capsule());
    let cast = |nth: u8| {
        let way = Quat::from_rotation_y(TAU * f32::from(nth) / f32::from(DIRECTIONS)) * Vec3::X;
        moving.solids.sweep(&capsule, centre, way * tuning.reach.0)
    };
    let walls = (0..DIRECTIONS)
        .filter_map(cast)
        .filter(|wall| wall.normal.y.abs() <= tuning.most_lean.radians().sin());
    // The wall that is being run on counts as nearer, so that a pipe's edge does not take over.
    let remoteness =
        |wall: &Contact| wall.distance - 4.0 * tuning.reach.0 * wall.normal.dot(earlier);
    let nearest = walls.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
    moving.me.wall.normal = nearest.and_then(|wall| horizontal(wall.normal).try_normalize());
}

/// What a step is to a floor: the body eases out from the wall in time to pass a rib or a lip.
pub fn clear_relief(moving: &mut Moving) {
    const TRIES: u8 = 5;
    /// The sine of about 12°.
    const SLIGHT_BEND: f32 = 0.2;
    let is_on_wall = matches!(*moving.me.mode, Mode::Wall | Mode::Hover);
    let Some(normal) = moving.me.wall.normal.filter(|_| is_on_wall) else {
        return;
    };
    let (tuning, solids, me) = (&moving.tuning.wall, moving.solids, &mut moving.me);
    let (capsule, centre) = me.body.capsule();
    let ahead = me.velocity.reject_from_normalized(normal) * tuning.foresight.0;
    let is_free = |out: f32| solids.sweep(&capsule, centre + normal * out, ahead).is_none();
    // Whatever is below is a floor to land on, and a slight bend is just more wall, unless it is
    // the last of a rib that is being passed.
    let least_bend = if me.wall.kept_for > 0.0 { 0.0 } else { SLIGHT_BEND };
    let is_in_the_way = |contact: Contact| {
        contact.normal.y <= 0.0 && contact.normal.dot(ahead.normalize_or_zero()) < -least_bend
    };
    let inward = normal * me.velocity.dot(normal).min(0.0) * moving.clock.dt;
    let next = centre + solids.slide(&capsule, centre, inward, |_| normal);
    let is_blocked = solids.sweep(&capsule, centre, ahead).is_some_and(is_in_the_way);
    if !is_blocked && !solids.sweep(&capsule, next, ahead).is_some_and(is_in_the_way) {
        return;
    }
    let mut outs = (0..=TRIES).map(|nth| tuning.relief.0 * f32::from(nth) / f32::from(TRIES));
    if let Some(out) = outs.find(|&out| is_free(out)) {
        let most = tuning.relief.0 / tuning.foresight.0.max(f32::EPSILON) * moving.clock.dt;
        let made =
            horizontal(solids.slide(&capsule, centre, normal * out.min(most), |normal| normal));
        me.wall.kept_for = tuning.foresight.0;
        me.body.feet += made;
        me.origin.pos += made;
        for velocity in [&mut **me.velocity, &mut me.footing.velocity_at_start] {
            *velocity -= normal * velocity.dot(normal).min(0.0);
        }
    }
}
