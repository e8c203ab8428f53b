//! Finds the stick a way round an overhang, by a breadth-first search from hold to hold.

use bevy::prelude::*;

use super::{stick::next_hold, top_out::stance_under};
use crate::{holds::Place, mover::Moving};

/// It bounds the cost of a search that finds nothing.
const MOST_PLACES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Detour {
    Untried,
    /// The height at which the feet are past the overhang, and the metres that it may still go.
    To(f32, f32),
    /// A search is too costly to repeat in every step, so the next waits for another push of the stick.
    NoWay,
}

impl Detour {
    pub fn end_unless(&mut self, is_upward: bool, feet: f32) {
        if !is_upward || matches!(*self, Self::To(height, _) if feet > height) {
            *self = Self::Untried;
        }
    }
}

/// Whether it is a ledge to stand on, above the overhang that the body must rise by `rise` to pass.
pub fn is_top(moving: &Moving, place: Place, rise: f32) -> bool {
    let body = &moving.me.body;
    place.hold.point.y > body.feet.y + body.height + rise - moving.climbing.stick.stride.0
        && stance_under(moving, place).is_some()
}

/// The way of the first reach on the shortest route that raises the body by `rise`, or leads to the top.
pub fn first_way(moving: &Moving, hand: Vec3, rise: f32) -> Option<Vec3> {
    let (tuning, facing) = (&moving.climbing.stick, moving.facing());
    let (right, up_and_back) = (facing.cross(Vec3::Y), (Vec3::Y - facing).normalize());
    let ways = [Vec3::Y, up_and_back, right, -right, -facing, facing, Vec3::NEG_Y];
    // How far the body has gone, and the way by which it set out.
    let mut places = vec![(Vec3::ZERO, None)];
    for nth in 0..MOST_PLACES {
        let &(gone, first) = places.get(nth)?;
        for way in ways {
            let Some((place, made)) = next_hold(moving, hand, gone, way, true) else {
                continue;
            };
            let (gone, first) = (gone + made, first.or(Some(way)));
            if gone.y > rise || is_top(moving, place, rise) {
                return first;
            }
            let is_new = places.iter().all(|it| it.0.distance(gone) > tuning.stride.0 / 2.0);
            if is_new && gone.length() < tuning.longest_detour.0 {
                places.push((gone, first));
            }
        }
    }
    None
}
