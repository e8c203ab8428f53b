//! Finds the nearest wall, by casting the capsule in all directions.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::horizontal;

use crate::mover::Moving;

const DIRECTIONS: u8 = 8;

#[derive(Component, Default)]
pub struct NearWall {
    /// Level, and out of the wall.
    pub normal: Option<Vec3>,
    /// Seconds for which walls are passed over, after a jump from one.
    pub ignored_for: f32,
}

pub fn find_wall(mut moving: Moving) {
    moving.me.wall.ignored_for -= moving.clock.dt;
    moving.me.wall.normal = None;
    if moving.me.wall.ignored_for > 0.0 || moving.is_standing() {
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
    let nearest = walls.min_by(|a, b| a.distance.total_cmp(&b.distance));
    moving.me.wall.normal = nearest.and_then(|wall| horizontal(wall.normal).try_normalize());
}
