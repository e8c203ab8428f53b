//! The roads that a level file lays out itself, and what can be wrong with them.

use std::collections::{BTreeMap, BTreeSet};

use parapet_core::{data::DataError, math::horizontal, units::Xyz};
use serde::Deserialize;

use super::Roads;
use crate::{limits::check_limits, source::LevelSource, style::TrafficStyle};

const MOST_JUNCTIONS: usize = 2048;
const MOST_EXITS: usize = 8;
/// In metres.
const SHORTEST_ROAD: f32 = 30.0;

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
}
