//! The streets between the lots.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::grid::{CityEntry, PITCH, area, lots_in};
use crate::{obstacles::Obstacles, roads::Roads, scenery::Scenery, style::TrafficStyle};

/// It leaves out those that a block stands on, and whatever would then lead nowhere.
pub fn streets(city: &CityEntry, style: &TrafficStyle, scenery: &Scenery) -> Roads {
    let lots = area(city.lots);
    let grid = IRect::from_corners(lots.min, lots.max + 1);
    let corners: Vec<_> = lots_in(grid).collect();
    let places: Vec<_> =
        corners.iter().map(|&at| city.middle(at) - Vec3::new(PITCH, 0.0, PITCH) / 2.0).collect();
    let index =
        |at: IVec2| ((at.x - grid.min.x) * (grid.height() + 1) + at.y - grid.min.y) as usize;
    let obstacles = Obstacles::between(scenery, places[0].y, places[0].y);
    let every = i32::from(style.one_way_every.get());
    let is_wrong_way = |at: IVec2, way: IVec2| {
        let avenue = at.x - grid.min.x;
        let is_one_way = avenue % every == 0 && at.x != grid.min.x && at.x != grid.max.x;
        is_one_way && way.y == if avenue / every % 2 == 0 { 1 } else { -1 }
    };
    let mut lanes = BTreeSet::new();
    for &at in &corners {
        for way in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            .into_iter()
            .filter(|&way| grid.contains(at + way))
        {
            let (from, to) = (index(at), index(at + way));
            if !is_wrong_way(at, way) && !obstacles.block(places[from], places[to], style) {
                lanes.insert((from, to));
            }
        }
    }
    while let Some(dead_end) = Roads::dead_end(&lanes) {
        lanes.remove(&dead_end);
    }
    Roads::new(places, &lanes, style)
}
