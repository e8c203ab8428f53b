//! Junctions, the lanes between them, and the turns from one lane into the next.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use parapet_core::{DataError, horizontal, units::Xyz};
use serde::Deserialize;

use crate::{LevelSource, file::check_limits, style::TrafficStyle};

const MOST_JUNCTIONS: usize = 2048;
const MOST_EXITS: usize = 8;
/// In metres.
const SHORTEST_ROAD: f32 = 30.0;
/// The straight pieces that a turn is made of.
const TURN_PIECES: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadsEntry {
    pub cars: usize,
    pub junctions: BTreeMap<String, JunctionEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JunctionEntry {
    pub at: Xyz,
    pub exits: Vec<String>,
}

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

pub(crate) struct Turn {
    pub into: usize,
    pub length: f32,
    pub is_straight: bool,
    /// The turns that come too near it for both to be driven at once, itself among them.
    pub crosses: Vec<usize>,
    path: Vec<Vec3>,
}

impl Turn {
    fn new(from: &Lane, into: usize, onward: &Lane) -> Self {
        let [arriving, leaving] = [from, onward].map(Lane::way);
        // With handles of this length, a cubic follows an arc of a circle.
        let quarter = arriving.angle_between(leaving) / 4.0;
        let pull = from.end.distance(onward.start) / (3.0 * quarter.cos().powi(2));
        let [a, b, c, d] =
            [from.end, from.end + arriving * pull, onward.start - leaving * pull, onward.start];
        let point = |nth| {
            let share = nth as f32 / TURN_PIECES as f32;
            let middle = b.lerp(c, share);
            a.lerp(b, share).lerp(middle, share).lerp(middle.lerp(c.lerp(d, share), share), share)
        };
        let path: Vec<_> = (0..=TURN_PIECES).map(point).collect();
        let length = path.windows(2).map(|piece| piece[0].distance(piece[1])).sum();
        Self { into, length, is_straight: arriving.dot(leaving) > 0.9, crosses: Vec::new(), path }
    }

    /// That many metres into it.
    pub fn at(&self, mut along: f32) -> Vec3 {
        for piece in self.path.windows(2) {
            let length = piece[0].distance(piece[1]);
            if along <= length {
                return piece[0].move_towards(piece[1], along);
            }
            along -= length;
        }
        self.path[TURN_PIECES]
    }
}

impl Lane {
    pub fn way(&self) -> Vec3 {
        (self.end - self.start).normalize_or_zero()
    }
}

impl Roads {
    pub(crate) fn written(
        entry: &RoadsEntry,
        style: &TrafficStyle,
        source: &LevelSource,
    ) -> Result<Self, DataError> {
        let most_exits = entry.junctions.values().map(|it| it.exits.len()).max().unwrap_or(0);
        check_limits(
            source,
            &[
                ("junctions", entry.junctions.len(), MOST_JUNCTIONS, "junctions"),
                ("exits", most_exits, MOST_EXITS, "exits from a junction"),
            ],
        )?;
        let (names, places): (Vec<_>, Vec<_>) =
            entry.junctions.iter().map(|(name, it)| (name, it.at.0)).unzip();
        let fault = |junction: usize, cause: String| {
            source.fault_at(
                "roads",
                places[junction],
                &format!("junction `{}` {cause}", names[junction]),
            )
        };
        let (mut lanes, mut entries) = (BTreeSet::new(), vec![0; names.len()]);
        for (from, junction) in entry.junctions.values().enumerate() {
            for exit in &junction.exits {
                let to = names.binary_search(&exit).map_err(|_| {
                    fault(from, format!("has an exit to `{exit}`, which is no junction"))
                })?;
                if horizontal(places[to] - places[from]).length() < SHORTEST_ROAD {
                    return Err(fault(from, format!("is under {SHORTEST_ROAD} m from `{exit}`")));
                }
                entries[to] += usize::from(lanes.insert((from, to)));
                if entries[to] > MOST_EXITS {
                    return Err(fault(to, format!("has over {MOST_EXITS} ways in")));
                }
            }
        }
        if let Some((from, to)) = Self::dead_end(&lanes) {
            return Err(fault(to, format!("is a dead end for cars from `{}`", names[from])));
        }
        let roads = Self::new(places.clone(), &lanes, style);
        match roads.lanes.iter().find(|lane| lane.room == 0) {
            Some(lane) => Err(fault(
                lane.from,
                format!("or `{}` is too sharp for the road between", names[lane.to]),
            )),
            None => Ok(roads),
        }
    }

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

    fn lay_turns(&mut self, style: &TrafficStyle) {
        let mut at_junction = vec![Vec::new(); self.junctions.len()];
        for nth in 0..self.lanes.len() {
            let (from, to) = (self.lanes[nth].from, self.lanes[nth].to);
            // The lanes are in the order of where they start.
            let [first, last] =
                [to, to + 1].map(|at| self.lanes.partition_point(|lane| lane.from < at));
            for into in first..last {
                if self.lanes[into].to != from {
                    self.lanes[nth].turns.push(self.turns.len());
                    at_junction[to].push(self.turns.len());
                    self.turns.push(Turn::new(&self.lanes[nth], into, &self.lanes[into]));
                }
            }
        }
        for turns in at_junction {
            for &turn in &turns {
                let is_near = |other: &usize| {
                    self.turns[turn].path.iter().any(|own| {
                        self.turns[*other]
                            .path
                            .iter()
                            .any(|it| it.distance(*own) < style.clearance.0)
                    })
                };
                self.turns[turn].crosses = turns
                    .iter()
                    .copied()
                    .filter(|other| *other == turn || is_near(other))
                    .collect();
            }
        }
    }
}
