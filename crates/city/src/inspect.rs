//! Finds the faults in a level that do not stop it from loading.

use bevy::prelude::*;
use parapet_core::{
    courier::SpawnSlot,
    data::{DataError, Files},
    math::Pose,
    mission::Goal,
    physics::Solids,
    units::Spot,
};

use crate::{level::Level, obstacles::Obstacles, scenery::MOST_TRIM, source::LevelSource};

/// Metres over the floor at which a place must be clear: a knee, and a crouching head.
const CLEAR_AT: [f32; 2] = [0.4, 1.0];
/// Metres from a solid within which a point counts as inside it.
const TOUCHING: f32 = 0.01;
/// Metres from a floor within which a thing stands on it.
const ON_FLOOR: f32 = 0.03;
/// Metres under a place within which there must be a floor.
const DROP: f32 = 1.0;
/// Metres in front of a console at which a player stands.
const AT_CONSOLE: f32 = 0.7;
/// The space over a console's or a cradle's spot that its own solid leaves free.
const OVER_FIXTURE: Vec3 = Vec3::new(0.0, 1.3, 0.0);
/// A place that any mechanism needs free, whether it stands on a floor, in a frame or on a wall.
const BY_MECHANISM: Vec3 = Vec3::new(0.05, 0.1, 0.05);
/// Metres from a mechanism within which a thing may be resting in it.
const CARGO: f32 = 1.5;
/// Metres at each end of a zip line that may be inside its post.
const LINE_END: f32 = 0.5;
/// Metres between two roads at which one is a flyover.
const HEADROOM: f32 = 4.0;

/// What is wrong with a place, in words that follow its name.
type Problem = Option<&'static str>;

/// The level must be the one in the world.
pub fn inspect(InRef(level): InRef<Level>, files: Res<Files>, solids: Solids) -> Vec<DataError> {
    let (file, source) = (&level.file, &level.source);
    let inspector = Inspector { solids, lost_below: file.lost_below.0 };
    let mut faults = Vec::new();
    let mut report = |field: &str, what: &str, at: Vec3, fault: Problem| {
        faults.extend(fault.map(|fault| source.fault_at(field, at, &format!("{what} {fault}"))));
    };
    report("start", "the start", file.start.at.0, inspector.arrival(file.start));
    for (_, Spot { at, .. }) in &file.guns {
        // One that lies on a floor touches it.
        let buried = inspector.wall(at.0).and(inspector.wall(at.0 + Vec3::Y * CLEAR_AT[0]));
        report("guns", "a gun", at.0, buried);
    }
    for (_, Spot { at, .. }) in &file.things {
        let is_cargo = file.mechanisms.iter().any(|it| it.spot.at.0.distance(at.0) < CARGO);
        report("things", "a thing", at.0, inspector.resting_place(at.0, is_cargo));
    }
    for it in &file.mechanisms {
        let is_missing = |key| level.scenery.things.iter().all(|(name, _)| name != key);
        let keyless =
            it.key.as_ref().filter(|key| is_missing(*key)).and(Some("wants a key that is nowhere"));
        let buried = inspector.wall(Pose::from(it.spot) * BY_MECHANISM);
        report("mechanisms", "a mechanism", it.spot.at.0, buried.or(keyless));
    }
    for (from, to) in &file.zip_lines {
        let start = from.0.move_towards(to.0, LINE_END);
        let blocked = inspector.solids.ray(start, to.0.move_towards(start, LINE_END) - start);
        report("zip_lines", "a zip line", from.0, blocked.and(Some("runs through a block")));
    }
    for (name, Spot { at, .. }) in &file.doors {
        let unknown =
            (!LevelSource::exists(&files, name)).then_some("leads to no level of that name");
        report("doors", "a door", at.0, unknown.or(inspector.footing(at.0)));
    }
    if let Some(mission) = &file.mission {
        for &(_, spot) in &mission.checkpoints {
            report("checkpoints", "a checkpoint", spot.at.0, inspector.arrival(spot));
        }
        for objective in &mission.objectives {
            for (what, at, fault) in inspector.places_of(&objective.goal) {
                report("objectives", what, at, fault);
            }
        }
    }
    if file.city.as_ref().is_some_and(|city| file.lost_below.0 <= city.street.0) {
        faults.push(source.fault("lost_below", "it must be above the street"));
    }
    if level.scenery.is_trim_cut {
        let cause = format!("there are over {MOST_TRIM} pieces of trim, and the rest are left out");
        let has_own = !(file.parts.is_empty() && file.trim.is_empty());
        let field = if !file.parts.is_empty() {
            "parts"
        } else if has_own {
            "trim"
        } else {
            "city"
        };
        faults.push(source.fault(field, cause));
    }
    faults.extend(road_faults(level));
    faults
}

/// Judges places in the level that is in the world.
struct Inspector<'w, 's> {
    solids: Solids<'w, 's>,
    lost_below: f32,
}

impl Inspector<'_, '_> {
    fn wall(&self, point: Vec3) -> Problem {
        (self.solids.clearance(point, 1.0) < TOUCHING).then_some("is inside a wall")
    }

    fn depth(&self, point: Vec3) -> Problem {
        (point.y <= self.lost_below).then_some("is under `lost_below`")
    }

    /// Of a place where a player stands.
    fn footing(&self, at: Vec3) -> Problem {
        let [knee, head] = CLEAR_AT.map(|height| at + Vec3::Y * height);
        self.wall(knee).or(self.wall(head)).or(self.depth(at)).or_else(|| {
            let floor = self.solids.ray(knee, Vec3::NEG_Y * (CLEAR_AT[0] + DROP));
            floor.is_none().then_some("has no floor")
        })
    }

    /// Of a thing's base. A mechanism has no solids yet.
    fn resting_place(&self, at: Vec3, is_cargo: bool) -> Problem {
        match self.solids.ray(at + Vec3::Y * ON_FLOOR, Vec3::NEG_Y * 2.0 * ON_FLOOR) {
            Some(floor) => (floor.distance == 0.0).then_some("is inside a wall"),
            None => (!is_cargo).then_some("has nothing under it"),
        }
    }

    /// Of a place where the whole team stands.
    fn arrival(&self, spot: Spot) -> Problem {
        self.footing(spot.at.0).or_else(|| {
            (1..SpawnSlot::COUNT)
                .any(|nth| self.footing(SpawnSlot(nth).beside(spot.into()).pos).is_some())
                .then_some("has no room on its right for three more players")
        })
    }

    /// Of a console or a cradle. One good place to stand at is enough.
    fn fixture(&self, at: Vec3, stands_at: &[Vec3]) -> Problem {
        self.wall(at + OVER_FIXTURE)
            .or_else(|| stands_at.iter().map(|&at| self.footing(at)).min().flatten())
    }

    /// Each with its name.
    fn places_of(&self, goal: &Goal) -> Vec<(&'static str, Vec3, Problem)> {
        match goal {
            Goal::Reach { at, .. } => {
                vec![("a goal", at.0, self.depth(at.0).or(self.wall(at.0 + Vec3::Y * CLEAR_AT[0])))]
            }
            Goal::Leave { at, .. } | Goal::Deliver { at, .. } => {
                vec![("a goal", at.0, self.footing(at.0))]
            }
            Goal::Patch { terminals, .. } => {
                let each = terminals.iter().copied().map(Pose::from);
                each.map(|it| ("a terminal", it.pos, self.footing(it * (Vec3::Z * AT_CONSOLE))))
                    .collect()
            }
            Goal::Operate(_) => Vec::new(),
            Goal::Take(Spot { at, .. }) => {
                let around =
                    [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|way| at.0 + way * AT_CONSOLE);
                vec![("the core", at.0, self.fixture(at.0, &around))]
            }
            Goal::Work { consoles, takes, lasts, .. } => {
                let rest = takes.0 * consoles.len().saturating_sub(1) as f32;
                let is_rushed = lasts.is_some_and(|it| it.0 <= rest);
                let haste = is_rushed.then_some("resets before one player can finish the rest");
                let first = consoles.first().map(|first| ("a console", first.at.0, haste));
                let each = consoles.iter().copied().map(Pose::from).map(|pose| {
                    let in_front = pose * (Vec3::Z * AT_CONSOLE);
                    ("a console", pose.pos, self.fixture(pose.pos, &[in_front]))
                });
                first.into_iter().chain(each).collect()
            }
        }
    }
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
