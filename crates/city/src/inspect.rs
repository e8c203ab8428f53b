//! Finds the faults in a level that do not stop it from loading.

use bevy::prelude::*;
use parapet_core::{DataError, Files, Goal, Pose, Seat, Solids, units::Spot};

use crate::{Level, LevelSource, obstacles::Obstacles};

/// Metres over the floor at which a place must be clear: a knee, and a crouching head.
const CLEAR_AT: [f32; 2] = [0.4, 1.0];
/// Metres from a solid within which a point counts as inside it.
const TOUCHING: f32 = 0.01;
/// Metres under a place within which there must be a floor.
const DROP: f32 = 1.0;
/// Metres in front of a console at which a player stands.
const AT_CONSOLE: f32 = 0.7;
/// The space over a console's or a cradle's spot that its own solid leaves free.
const OVER_FIXTURE: Vec3 = Vec3::new(0.0, 1.3, 0.0);

/// Metres between two roads at which one is a flyover.
const HEADROOM: f32 = 4.0;

/// The level must be the one in the world.
pub fn inspect(InRef(level): InRef<Level>, files: Res<Files>, solids: Solids) -> Vec<DataError> {
    let (file, source) = (&level.file, &level.source);
    let is_in_wall = |point| solids.clearance(point, 1.0) < TOUCHING;
    let footing = |at: Vec3| match CLEAR_AT.map(|height| at + Vec3::Y * height) {
        points if points.into_iter().any(is_in_wall) => Some("is inside a wall"),
        _ if at.y <= file.lost_below.0 => Some("is under `lost_below`"),
        [knee, _] => {
            solids.ray(knee, Vec3::NEG_Y * (CLEAR_AT[0] + DROP)).is_none().then_some("has no floor")
        }
    };
    let fixture = |at: Vec3, stands_at: &[Vec3]| match is_in_wall(at + OVER_FIXTURE) {
        true => Some("is inside a wall"),
        false => stands_at.iter().map(|&at| footing(at)).min().flatten(),
    };
    let arrival = |spot: Spot| {
        let mut seats = (1..Seat::COUNT).map(|nth| Seat(nth).beside(spot.into()).pos);
        let crowded = || {
            seats
                .any(|at| footing(at).is_some())
                .then_some("has no room on its right for three more players")
        };
        footing(spot.at.0).or_else(crowded)
    };
    let mut places = vec![("start", "the start", file.start.at.0, arrival(file.start))];

    places.extend(file.guns.iter().map(|(_, Spot { at, .. })| {
        let is_buried = is_in_wall(at.0) && is_in_wall(at.0 + Vec3::Y * CLEAR_AT[0]);
        ("guns", "a gun", at.0, is_buried.then_some("is inside a wall"))
    }));
    for (name, spot) in &file.doors {
        let unknown =
            (!LevelSource::exists(&files, name)).then_some("leads to no level of that name");
        places.push(("doors", "a door", spot.at.0, unknown.or(footing(spot.at.0))));
    }
    for mission in file.mission.iter() {
        places.extend(
            mission
                .checkpoints
                .iter()
                .map(|(_, spot)| ("checkpoints", "a checkpoint", spot.at.0, arrival(*spot))),
        );
        for objective in &mission.objectives {
            let mut add = |what, at, fault| places.push(("objectives", what, at, fault));
            match &objective.goal {
                Goal::Reach { at, .. } if at.0.y <= file.lost_below.0 => {
                    add("a goal", at.0, Some("is under `lost_below`"))
                }
                Goal::Reach { at, .. } => add(
                    "a goal",
                    at.0,
                    is_in_wall(at.0 + Vec3::Y * CLEAR_AT[0]).then_some("is inside a wall"),
                ),
                Goal::Leave { at, .. } | Goal::Deliver { at, .. } => {
                    add("a goal", at.0, footing(at.0))
                }
                Goal::Take(spot) => {
                    let around = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
                        .map(|way| spot.at.0 + way * AT_CONSOLE);
                    add("the core", spot.at.0, fixture(spot.at.0, &around));
                }
                Goal::Work { consoles, takes, lasts, .. } => {
                    let rest = takes.0 * consoles.len().saturating_sub(1) as f32;
                    if let Some(first) =
                        consoles.first().filter(|_| lasts.is_some_and(|it| it.0 <= rest))
                    {
                        add(
                            "a console",
                            first.at.0,
                            Some("resets before one player can finish the rest"),
                        );
                    }
                    for pose in consoles.iter().copied().map(Pose::from) {
                        add(
                            "a console",
                            pose.pos,
                            fixture(pose.pos, &[pose * (Vec3::Z * AT_CONSOLE)]),
                        );
                    }
                }
            }
        }
    }
    let faults = places.into_iter().filter_map(|(field, what, at, fault)| {
        Some(source.fault_at(field, at, &format!("{what} {}", fault?)))
    });
    let sunk = file.city.as_ref().filter(|city| file.lost_below.0 <= city.street.0);
    let sunk = sunk.map(|_| source.fault("lost_below", "it must be above the street"));
    faults.chain(sunk).chain(road_faults(level)).collect()
}

/// Of roads that the file lays out itself: the first that is blocked, and the first crossing.
fn road_faults(level: &Level) -> Vec<DataError> {
    let Some((_, traffic)) = level.file.roads.as_ref().zip(level.traffic.as_ref()) else {
        return Vec::new();
    };
    let (lanes, junctions) = (&traffic.roads.lanes, &traffic.roads.junctions);
    let roads: Vec<_> =
        lanes.iter().map(|lane| [lane.from, lane.to].map(|it| junctions[it])).collect();
    let fault = |from, cause: String| level.source.fault_at("roads", from, &cause);

    let obstacles = Obstacles::between(&level.scenery, f32::MIN, f32::MAX);
    let blocked = roads.iter().find(|&&[from, to]| obstacles.block(from, to, &traffic.style));
    let blocked = blocked.map(|&[from, to]| {
        fault(from, format!("the road to {to} runs through a block from this junction"))
    });
    let crossed = roads.iter().enumerate().find_map(|(nth, &[from, to])| {
        let at = roads[..nth].iter().find_map(|&other| crossing([from, to], other))?;
        let cause = format!(
            "the road from this junction to {to} crosses another at {at:.0}, with no junction there"
        );
        Some(fault(from, cause))
    });
    blocked.into_iter().chain(crossed).collect()
}

fn crossing([a, b]: [Vec3; 2], [c, d]: [Vec3; 2]) -> Option<Vec3> {
    let (way, other, apart) = ((b - a).xz(), (d - c).xz(), (c - a).xz());
    let shares = [other, way].map(|it| apart.perp_dot(it) / way.perp_dot(other));
    let (at, on_other) = (a.lerp(b, shares[0]), c.lerp(d, shares[1]));
    let is_between_ends = shares.iter().all(|share| (0.01..0.99).contains(share));
    (is_between_ends && (at.y - on_other.y).abs() < HEADROOM).then_some(at)
}
