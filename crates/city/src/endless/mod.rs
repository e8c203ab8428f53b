//! Writes a whole contract from a seed, as the text of a level file.

mod way;

use bevy::prelude::*;
use parapet_core::{DataError, Files, units::*};
use rand::{
    RngExt, SeedableRng,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, IteratorRandom},
};
use serde::Deserialize;

use crate::{district::LOT, style::Draws};
use way::Roof;

pub fn endless_level(seed: u64) -> String {
    format!("endless-{seed}")
}

pub fn seed_of_endless(level: &str) -> Option<u64> {
    level.strip_prefix("endless-")?.parse().ok()
}

/// `tuning/endless.ron` explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EndlessTuning {
    roofs: (u8, u8),
    street: Altitude,
    lost_below: Altitude,
    way: (Altitude, Altitude),
    neighbours: (Altitude, Altitude),
    margin: u8,
    cars: usize,
    jump: (Metres, Metres),
    wall_run: Metres,
    rise: (Metres, Metres),
    drop: (Metres, Metres),
    cover: Vec<String>,
    cover_at: Metres,
    beat_at: Metres,
    second_guard: Fraction,
    watchers: Vec<String>,
    drone_height: Metres,
    jobs: Vec<Job>,
    guns: Vec<String>,
    places: Vec<String>,
    kinds_of_place: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Job {
    words: String,
    consoles: usize,
    takes: Seconds,
    #[serde(default)]
    lasts: Option<Seconds>,
    #[serde(default)]
    is_alarm: bool,
}

/// The entries of each list in the file.
#[derive(Default)]
struct Lists {
    parts: Vec<String>,
    nodes: Vec<String>,
    lamps: Vec<String>,
    guns: Vec<String>,
    crates: Vec<String>,
    guards: Vec<String>,
    objectives: Vec<String>,
    checkpoints: Vec<String>,
}

struct Writer {
    tuning: EndlessTuning,
    dice: ChaCha8Rng,
    lists: Lists,
}

fn xyz(at: Vec3) -> String {
    format!("Xyz({:.2}, {:.2}, {:.2})", at.x, at.y, at.z)
}

/// The fields of a spot.
fn spot(at: Vec3, facing: Vec3) -> String {
    format!("at: {}, yaw: Degrees({:.0}.0)", xyz(at), f32::atan2(-facing.x, -facing.z).to_degrees())
}

fn pick(names: &[String], dice: &mut ChaCha8Rng) -> String {
    names.choose(dice).cloned().unwrap_or_default()
}

pub fn write(files: &Files, seed: u64) -> Result<String, DataError> {
    let mut writer = Writer {
        tuning: files.ron("tuning/endless.ron")?,
        dice: ChaCha8Rng::seed_from_u64(seed),
        lists: default(),
    };
    let roofs = writer.lay_way();
    let last = roofs.len() - 1;
    // The core is near the end, so that it has to be carried, and a console guards the way to it.
    let (console, core) = (writer.dice.random_range(2..last - 3), last - 2);
    let has_core = writer.dice.random_ratio(2, 3);
    for (nth, roof) in roofs.iter().enumerate() {
        let has_objective = nth == console || nth == core;
        writer.furnish(roof);
        if has_objective || nth % 2 == 1 && nth < last {
            writer.post_guards(roof, has_objective);
        } else {
            writer.offer_rest(roof, nth == 0);
        }
    }
    let first = writer.add_job(&roofs[console]);
    let pickup = format!("at: {}, radius: Metres(6.0)", xyz(roofs[last].middle));
    writer.put("helipad", roofs[last].middle, Vec3::NEG_Z, "");
    if has_core {
        writer.add_objective(
            "Take the data core",
            format!("Take((at: {}))", xyz(roofs[core].middle)),
        );
        writer.add_objective("Carry it to the pad", format!("Deliver({pickup})"));
    } else {
        writer.add_job(&roofs[core]);
        writer.add_objective("Get everyone to the pad", format!("Leave({pickup})"));
    }
    let last = if has_core { "carry out a data core" } else { "get to the pad" };
    Ok(writer.finish(seed, &roofs, &format!("{} and {last}", first.to_lowercase())))
}

impl Writer {
    fn put(&mut self, part: &str, at: Vec3, facing: Vec3, more: &str) {
        self.lists.parts.push(format!("(part: {part:?}, {}{more})", spot(at, facing)));
    }

    fn add_objective(&mut self, words: &str, goal: String) {
        self.lists.objectives.push(format!("(words: {words:?}, goal: {goal})"));
    }

    fn furnish(&mut self, roof: &Roof) {
        for corner in roof.corners(self.tuning.cover_at.0) {
            let (part, facing) = (
                pick(&self.tuning.cover, &mut self.dice),
                if self.dice.random() { Vec3::X } else { Vec3::Z },
            );
            self.put(&part, corner, facing, "");
        }
        self.lists.lamps.push(format!(
            "(Metres({LOT:.1}), {})",
            xyz(roof.middle + Vec3::Y * self.tuning.drone_height.0)
        ));
    }

    fn offer_rest(&mut self, roof: &Roof, is_first: bool) {
        self.lists.checkpoints.push(format!(
            "(Metres({:.1}), ({}))",
            LOT / 2.0,
            spot(roof.arrival(), roof.onward)
        ));
        let aside = roof.onward.cross(Vec3::Y);
        let bench = roof.arrival() + roof.onward * 3.0 - aside * 2.0;
        self.lists.crates.push(format!("({})", spot(bench, aside)));
        for (nth, gun) in self.tuning.guns.iter().enumerate().filter(|_| is_first) {
            // One of each for each of two players.
            for row in [0.0, 1.0] {
                let at = bench + aside * (nth + 1) as f32 + roof.onward * row + Vec3::Y * 0.04;
                self.lists.guns.push(format!("({gun:?}, (at: {}, roll: Degrees(90.0)))", xyz(at)));
            }
        }
    }

    fn post_guards(&mut self, roof: &Roof, has_objective: bool) {
        let mut beat = roof.corners(self.tuning.beat_at.0);
        beat.rotate_left(self.dice.random_range(0..4));
        let mut kinds = vec![String::from("patrol")];
        if has_objective || self.dice.chance(self.tuning.second_guard) {
            kinds.push("patrol".into());
        }
        if has_objective {
            kinds.push(pick(&self.tuning.watchers, &mut self.dice));
        }
        for kind in kinds {
            let lift = Vec3::Y * if kind == "drone" { self.tuning.drone_height.0 } else { 0.0 };
            let stops = if kind == "marksman" { 0 } else { self.dice.random_range(1..4) };
            let route: Vec<_> = beat[1..=stops].iter().map(|&stop| xyz(stop + lift)).collect();
            let post = spot(beat[0] + lift, roof.middle - beat[0]);
            self.lists
                .guards
                .push(format!("(kind: {kind:?}, post: ({post}), route: [{}])", route.join(", ")));
            beat.rotate_left(1);
        }
    }

    /// Its consoles are on different sides of the roof, so that partners can take one each.
    /// Returns its words. No job comes twice.
    fn add_job(&mut self, roof: &Roof) -> String {
        let Some(nth) = (0..self.tuning.jobs.len()).choose(&mut self.dice) else {
            return String::new();
        };
        let Job { words, consoles, takes, lasts, is_alarm } = self.tuning.jobs.remove(nth);
        let [aside, ahead] =
            [roof.onward.cross(Vec3::Y), roof.onward].map(|way| way * self.tuning.cover_at.0);
        let sides = [aside, -aside, ahead].into_iter().take(consoles);
        let spots: Vec<_> =
            sides.map(|off| format!("({})", spot(roof.middle + off, off))).collect();
        let fields = format!("takes: {takes:?}, lasts: {lasts:?}, is_alarm: {is_alarm}");
        self.add_objective(&words, format!("Work(consoles: [{}], {fields})", spots.join(", ")));
        words
    }

    fn finish(mut self, seed: u64, roofs: &[Roof], task: &str) -> String {
        let weather = ["Noon", "Dawn", "Dusk", "RainyNight"][self.dice.random_range(0..4)];
        let name = [&self.tuning.places, &self.tuning.kinds_of_place]
            .map(|words| pick(words, &mut self.dice))
            .join(" ");
        let (tuning, lists) = (&self.tuning, &self.lists);
        let list = |entries: &[String]| {
            entries.iter().map(|entry| format!("\n        {entry},")).collect::<String>() + "\n    "
        };
        let area = |area: IRect| {
            format!("(({}, {}), ({}, {}))", area.min.x, area.min.y, area.max.x, area.max.y)
        };
        let lots = roofs.iter().fold(IRect::default(), |area, roof| area.union_point(roof.lot));
        let clear: Vec<_> =
            roofs.iter().map(|roof| area(IRect::from_corners(roof.lot, roof.lot))).collect();
        let city = format!(
            "seed: {seed}, street: {:?}, lots: {}, roofs: {:?}, cars: {}, clear: [{}]",
            tuning.street,
            area(lots.inflate(tuning.margin.into())),
            tuning.neighbours,
            tuning.cars,
            list(&clear)
        );
        let brief = format!("Cross {} roofs, {task}.", roofs.len());
        let mission = format!(
            "name: {name:?}, brief: {brief:?}, objectives: [{}], checkpoints: [{}]",
            list(&lists.objectives),
            list(&lists.checkpoints)
        );
        let fields = [
            format!("version: 1, weather: {weather}, lost_below: {:?}", tuning.lost_below),
            format!("start: ({})", spot(roofs[0].arrival(), roofs[0].onward)),
            format!("city: ({city})"),
            format!("parts: [{}]", list(&lists.parts)),
            format!("nodes: [{}]", list(&lists.nodes)),
            format!("lamps: [{}]", list(&lists.lamps)),
            format!("guns: [{}]", list(&lists.guns)),
            format!("crates: [{}]", list(&lists.crates)),
            format!("guards: [{}]", list(&lists.guards)),
            format!("mission: ({mission})"),
        ];
        format!("(\n    {},\n)\n", fields.join(",\n    "))
    }
}
