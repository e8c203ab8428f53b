//! Junctions, and the lanes between them.

mod turns;
mod written;

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::style::TrafficStyle;
use turns::Turn;

pub use written::RoadsEntry;

pub struct Roads {
    pub junctions: Vec<Vec3>,
    pub lanes: Vec<Lane>,
    pub(crate) turns: Vec<Turn>,
}

pub struct Lane {
    /// Its two junctions.
    pub from: usize,
    pub to: usize,
    /// Where it clears the one, and where cars wait at the other.
    pub start: Vec3,
    pub end: Vec3,
    pub is_one_way: bool,
    pub(crate) length: f32,
    /// How many cars can queue in it.
    pub(crate) room: usize,
    pub(crate) turns: Vec<usize>,
}

impl Lane {
    pub fn way(&self) -> Vec3 {
        (self.end - self.start).normalize_or_zero()
    }
}

impl Roads {
    /// A lane from which there is no exit but the way back.
    pub(crate) fn dead_end(lanes: &BTreeSet<(usize, usize)>) -> Option<(usize, usize)> {
        lanes
            .iter()
            .copied()
            .find(|&(from, to)| lanes.range((to, 0)..(to + 1, 0)).all(|exit| exit.1 == from))
    }

    pub(crate) fn new(
        junctions: Vec<Vec3>,
        pairs: &BTreeSet<(usize, usize)>,
        style: &TrafficStyle,
    ) -> Self {
        let mut neighbours = vec![BTreeSet::new(); junctions.len()];
        for &(from, to) in pairs {
            neighbours[from].insert(to);
            neighbours[to].insert(from);
        }
        let way = |from: usize, to: usize| (junctions[to] - junctions[from]).normalize_or_zero();
        // A car that waits this far back is clear of every other road, however sharply that meets.
        let stand_off = |at: usize, toward: usize| {
            let nearest = neighbours[at]
                .iter()
                .filter(|&&other| other != toward)
                .map(|&other| way(at, other).dot(way(at, toward)))
                .fold(0.0, f32::max);
            (style.lane_offset.0 + style.clearance.0)
                * ((1.0 + nearest) / (1.0 - nearest).max(f32::EPSILON)).sqrt()
        };
        let lane = |&(from, to): &(usize, usize)| {
            let (ahead, right) = (
                way(from, to),
                way(from, to).cross(Vec3::Y).normalize_or_zero() * style.lane_offset.0,
            );
            let (start, end) = (
                junctions[from] + right + ahead * stand_off(from, to),
                junctions[to] + right - ahead * stand_off(to, from),
            );
            let length = (end - start).dot(ahead);
            let room = (length / style.spacing.0.max(1.0)) as usize;
            Lane {
                from,
                to,
                start,
                end,
                length,
                room,
                is_one_way: !pairs.contains(&(to, from)),
                turns: Vec::new(),
            }
        };
        let mut roads =
            Self { lanes: pairs.iter().map(lane).collect(), junctions, turns: Vec::new() };
        roads.lay_turns(style);
        roads
    }
}
