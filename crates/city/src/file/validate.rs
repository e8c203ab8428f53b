//! The limits of a level file, and the faults that stop it from loading.

use parapet_core::{
    data::{DataError, Files},
    guard::GuardPlacement,
    input::ButtonNames,
    item::CORE,
    level::PlacedThings,
    mechanism::MechanismPlacement,
    mission::{Goal, Mission},
};

use super::{GuardEntry, LevelFile};
use crate::{
    kit::Kit,
    limits::{Limit, check_limits},
    scenery::MOST_BLOCKS,
    source::LevelSource,
};

/// Of each of guns, targets, crates, winds, rings, zip lines, circuits, beams and panels.
const MOST_THINGS: usize = 256;
/// Of each of mirrors, doors, and the consoles of one objective.
const MOST_FIXTURES: usize = 8;
/// Of each of objectives and checkpoints.
const MOST_STAGES: usize = 16;
const MOST_LESSONS: usize = 64;
const LONGEST_ROUTE: usize = 64;
/// Metres from a guard's post to a point of its route. Its navigation mesh spans them all.
const FARTHEST_PATROL: f32 = 150.0;
/// Metres.
const SHORTEST_LINE: f32 = 2.0;
const SHORTEST_BEAM: f32 = 0.2;
/// Bytes in anything that a player reads.
pub const LONGEST_WORDS: usize = 400;

impl LevelFile {
    pub fn validate(
        &self,
        source: &LevelSource,
        files: &Files,
        kit: &Kit,
    ) -> Result<(), DataError> {
        let require = |holds: bool, field, cause: &str| {
            holds.then_some(()).ok_or_else(|| source.fault(field, cause))
        };
        check_limits(source, &self.counts())?;
        let stays_near = |guard: &GuardEntry| {
            guard.route.iter().all(|point| point.0.distance(guard.post.at.0) <= FARTHEST_PATROL)
        };
        require(
            self.all_guards().all(stays_near),
            "guards",
            &format!("a route goes over {FARTHEST_PATROL} m from its post"),
        )?;
        require(
            self.start.at.0.y > self.lost_below.0,
            "lost_below",
            "must be lower than the start",
        )?;
        require(
            self.blocks
                .iter()
                .chain(&self.trim)
                .chain(&self.fittings)
                .all(|block| block.every.or(block.every_up).is_none()),
            "every",
            "is for the blocks of a part",
        )?;
        require(
            self.zip_lines.iter().all(|(from, to)| from.0.distance(to.0) >= SHORTEST_LINE),
            "zip_lines",
            &format!("one is under {SHORTEST_LINE} m long"),
        )?;
        require(
            self.beams.iter().all(|(from, to)| from.0.distance(to.0) >= SHORTEST_BEAM),
            "beams",
            &format!("one is under {SHORTEST_BEAM} m long"),
        )?;
        self.validate_wiring(source, files)?;
        self.mission.iter().try_for_each(|mission| validate_mission(mission, source))?;
        self.validate_names(source, files, kit)
    }

    /// With the reinforcements.
    fn all_guards(&self) -> impl Iterator<Item = &GuardEntry> {
        let called = self.alarm.iter().flat_map(|it| it.help.iter().flatten());
        self.guards.iter().chain(called)
    }

    fn counts(&self) -> [Limit; 21] {
        let panels = self.alarm.as_ref().map_or(0, |it| it.panels.len());
        let longest_route = self.all_guards().map(|guard| guard.route.len()).max();
        let longest_lesson =
            self.lessons.iter().map(|it| it.headset.len().max(it.flat.len())).max();
        [
            ("blocks", self.blocks.len(), MOST_BLOCKS, "blocks"),
            ("parts", self.parts.len(), MOST_BLOCKS, "parts"),
            ("guards", self.guards.len(), GuardPlacement::MOST, "guards"),
            ("alarm", self.all_guards().count(), GuardPlacement::MOST, "guards, with its help"),
            ("guards", longest_route.unwrap_or(0), LONGEST_ROUTE, "points on a route"),
            ("mirrors", self.mirrors.len(), MOST_FIXTURES, "mirrors"),
            ("doors", self.doors.len(), MOST_FIXTURES, "doors"),
            ("winds", self.winds.len(), MOST_THINGS, "winds"),
            ("rings", self.rings.len(), MOST_THINGS, "rings"),
            ("guns", self.guns.len(), MOST_THINGS, "guns"),
            ("things", self.things.len(), PlacedThings::MOST, "things"),
            ("mechanisms", self.mechanisms.len(), MechanismPlacement::MOST, "mechanisms"),
            ("fittings", self.fittings.len(), MOST_BLOCKS, "fittings"),
            ("zip_lines", self.zip_lines.len(), MOST_THINGS, "zip lines"),
            ("targets", self.targets.len(), MOST_THINGS, "targets"),
            ("circuits", self.circuits.len(), MOST_THINGS, "circuits"),
            ("beams", self.beams.len(), MOST_THINGS, "beams"),
            ("panels", panels, MOST_THINGS, "panels"),
            ("crates", self.crates.len(), MOST_THINGS, "crates"),
            ("lessons", self.lessons.len(), MOST_LESSONS, "lessons"),
            ("lessons", longest_lesson.unwrap_or(0), LONGEST_WORDS, "bytes in a lesson"),
        ]
    }

    fn validate_names(
        &self,
        source: &LevelSource,
        files: &Files,
        kit: &Kit,
    ) -> Result<(), DataError> {
        let unknown = |field, what, name: &str| {
            Err(source.fault_naming(field, name, format!("there is no {what} named `{name}`")))
        };
        let is_in = |folder, name: &str| files.names_in(folder).any(|known| known == name);
        if let Some((gun, _)) = self.guns.iter().find(|(gun, _)| !is_in("guns", gun)) {
            return unknown("guns", "gun", gun);
        }
        if let Some((thing, _)) = self.things.iter().find(|(thing, _)| !is_thing(files, thing)) {
            return unknown("things", "thing", thing);
        }
        if let Some(guard) = self.all_guards().find(|guard| !is_in("guards", &guard.kind)) {
            let is_posted = self.guards.iter().any(|it| it.kind == guard.kind);
            let field = if is_posted { "guards" } else { "alarm" };
            return unknown(field, "kind of guard", &guard.kind);
        }
        if let Some(entry) = self.parts.iter().find(|entry| !kit.contains_key(&entry.part)) {
            return unknown("parts", "part", &entry.part);
        }
        let names = ButtonNames::default();
        for words in self.lessons.iter().flat_map(|lesson| [&lesson.headset, &lesson.flat]) {
            if let Some(rest) = names.fill_in(words).split('{').nth(1) {
                let button = format!("{{{}", rest.split_inclusive('}').next().unwrap_or_default());
                let fault = source.fault("lessons", format!("there is no button named `{button}`"));
                return Err(fault.at_words(&source.text, &button));
            }
        }
        Ok(())
    }
}

/// Whether a level may place it. The core is its cradle's.
pub fn is_thing(files: &Files, name: &str) -> bool {
    name != CORE && files.bytes(&format!("things/{name}.ron")).is_ok()
}

fn validate_mission(mission: &Mission, source: &LevelSource) -> Result<(), DataError> {
    let words =
        mission.objectives.iter().map(|it| &it.words).chain([&mission.name, &mission.brief]);
    check_limits(
        source,
        &[
            ("objectives", mission.objectives.len(), MOST_STAGES, "objectives"),
            ("checkpoints", mission.checkpoints.len(), MOST_STAGES, "checkpoints"),
            (
                "mission",
                words.map(String::len).max().unwrap_or(0),
                LONGEST_WORDS,
                "bytes in a text",
            ),
        ],
    )?;
    if mission.objectives.is_empty() {
        return Err(source.fault("objectives", "a mission needs at least one"));
    }
    let mut has_core = false;
    for objective in &mission.objectives {
        let cause = match &objective.goal {
            Goal::Work { consoles, .. } | Goal::Patch { terminals: consoles, .. }
                if !(1..=MOST_FIXTURES).contains(&consoles.len()) =>
            {
                format!("an objective has 1 to {MOST_FIXTURES} consoles")
            }
            Goal::Operate(names) if !(1..=MOST_FIXTURES).contains(&names.len()) => {
                format!("an objective names 1 to {MOST_FIXTURES} mechanisms")
            }
            Goal::Take(_) if std::mem::replace(&mut has_core, true) => {
                "a mission has one core".into()
            }
            Goal::Deliver { .. } if !has_core => {
                "the core must be taken before it is delivered".into()
            }
            _ => continue,
        };
        return Err(source.fault_naming("objectives", &objective.words, cause));
    }
    Ok(())
}
