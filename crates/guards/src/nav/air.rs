//! A drone's ways that need no search: straight, or over or round what is between.

use bevy::prelude::*;
use parapet_core::{
    math::horizontal,
    physics::{Solids, ball},
    units::Metres,
};

/// The corners on the way, for a ball of `radius`.
pub fn path(
    solids: &Solids,
    from: Vec3,
    to: Vec3,
    radius: f32,
    detours: &[Metres],
) -> Option<Vec<Vec3>> {
    let is_flyable = |corners: &Vec<Vec3>| {
        let starts = [from].into_iter().chain(corners.iter().copied());
        starts.zip(corners).all(|(start, &end)| is_clear(solids, start, end, radius))
    };
    let aside = horizontal(to - from).cross(Vec3::Y).normalize_or(Vec3::X);
    let shifts =
        detours.iter().flat_map(|far| [Vec3::Y, aside, -aside, Vec3::NEG_Y].map(|way| way * far.0));
    let ways_round = shifts.flat_map(|shift| {
        [vec![from.midpoint(to) + shift, to], vec![from + shift, to + shift, to]]
    });
    [vec![to]].into_iter().chain(ways_round).find(is_flyable)
}

pub fn is_clear(solids: &Solids, from: Vec3, to: Vec3, radius: f32) -> bool {
    solids.sweep(&ball(radius), from, to - from).is_none()
}

/// As far toward `to` as it can go in a straight line, short of touching anything.
pub fn toward(solids: &Solids, from: Vec3, to: Vec3, radius: f32) -> Vec3 {
    let wall = solids.sweep(&ball(radius), from, to - from);
    wall.map_or(to, |wall| from.move_towards(to, (wall.distance - radius).max(0.0)))
}

/// As high toward `to` as a ceiling allows, and then as far across as the walls do.
pub fn up_and_across(solids: &Solids, from: Vec3, to: Vec3, radius: f32) -> Vec3 {
    let top = toward(solids, from, from.with_y(to.y), radius);
    toward(solids, top, to.with_y(top.y), radius)
}
