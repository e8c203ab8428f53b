//! Formats an endless contract as a level file.

use bevy::prelude::*;
use rand::RngExt;

use super::{
    generator::{Generator, pick},
    roof::Roof,
};

pub fn xyz(at: Vec3) -> String {
    format!("Xyz({:.2}, {:.2}, {:.2})", at.x, at.y, at.z)
}

/// The fields of a spot.
pub fn spot(at: Vec3, facing: Vec3) -> String {
    format!("at: {}, yaw: Degrees({:.0}.0)", xyz(at), f32::atan2(-facing.x, -facing.z).to_degrees())
}

impl Generator {
    pub(super) fn put(&mut self, part: &str, at: Vec3, facing: Vec3, more: &str) {
        self.lists.parts.push(format!("(part: {part:?}, {}{more})", spot(at, facing)));
    }

    pub(super) fn add_objective(&mut self, words: &str, goal: String) {
        self.lists.objectives.push(format!("(words: {words:?}, goal: {goal})"));
    }

    pub(super) fn finish(mut self, seed: u64, roofs: &[Roof], task: &str) -> String {
        let weather = ["Noon", "Dawn", "Dusk", "RainyNight"][self.rng.random_range(0..4)];
        let name = [&self.tuning.places, &self.tuning.kinds_of_place]
            .map(|words| pick(words, &mut self.rng))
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
