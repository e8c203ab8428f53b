//! What stands on an endless contract's roofs: cover, supplies, guards and consoles.

use bevy::prelude::*;
use rand::{RngExt, seq::IteratorRandom};

use super::{
    generator::{Generator, pick},
    roof::Roof,
    text::{spot, xyz},
    tuning::Job,
};
use crate::{district::LOT, random::TuningRng};

impl Generator {
    pub(super) fn add_cover(&mut self, roof: &Roof) {
        for corner in roof.corners(self.tuning.cover_at.0) {
            let (part, facing) = (
                pick(&self.tuning.cover, &mut self.rng),
                if self.rng.random() { Vec3::X } else { Vec3::Z },
            );
            self.put(&part, corner, facing, "");
        }
        self.lists.lamps.push(format!(
            "(Metres({LOT:.1}), {})",
            xyz(roof.middle + Vec3::Y * self.tuning.drone_height.0)
        ));
    }

    pub(super) fn add_supplies(&mut self, roof: &Roof, is_first: bool) {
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

    pub(super) fn post_guards(&mut self, roof: &Roof, has_objective: bool) {
        let mut patrol = roof.corners(self.tuning.beat_at.0);
        patrol.rotate_left(self.rng.random_range(0..4));
        let mut kinds = vec![String::from("patrol")];
        if has_objective || self.rng.chance(self.tuning.second_guard) {
            kinds.push("patrol".into());
        }
        if has_objective {
            kinds.push(pick(&self.tuning.watchers, &mut self.rng));
        }
        for kind in kinds {
            let lift = Vec3::Y * if kind == "drone" { self.tuning.drone_height.0 } else { 0.0 };
            let stops = if kind == "marksman" { 0 } else { self.rng.random_range(1..4) };
            let route: Vec<_> = patrol[1..=stops].iter().map(|&stop| xyz(stop + lift)).collect();
            let post = spot(patrol[0] + lift, roof.middle - patrol[0]);
            self.lists
                .guards
                .push(format!("(kind: {kind:?}, post: ({post}), route: [{}])", route.join(", ")));
            patrol.rotate_left(1);
        }
    }

    /// Its consoles are on different sides of the roof, so that partners can take one each.
    /// Returns its words. No job comes twice.
    pub(super) fn add_job(&mut self, roof: &Roof) -> String {
        let Some(nth) = (0..self.tuning.jobs.len()).choose(&mut self.rng) else {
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
}
