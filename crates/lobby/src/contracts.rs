//! The contracts on offer, with the player's bests.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_city::{LevelSource, endless_level};
use parapet_core::{data::Files, mission::Mission};
use parapet_profile::{Bests, Edition, ProgressFile};

/// Short enough to read out to a friend.
const SEEDS: std::ops::Range<u64> = 10_000..100_000;

pub struct Contracts {
    /// Of the endless contract.
    pub seed: u64,
    /// Each level that has a mission. They are read when the list is opened.
    pub listed: Vec<(String, Mission)>,
    /// Of the levels on offer that have results, by name.
    bests: BTreeMap<String, (Option<Edition>, Bests)>,
}

impl Default for Contracts {
    fn default() -> Self {
        Self { seed: rand::random_range(SEEDS), listed: default(), bests: default() }
    }
}

impl Contracts {
    pub fn bests(&self, level: &str) -> Bests {
        self.bests.get(level).map(|it| it.1).unwrap_or_default()
    }

    /// An edition needs its level read, so it is worked out once, and only if it has a result to find.
    pub fn look_up_bests(&mut self, files: &Files, progress: &ProgressFile) {
        let listed = self.listed.iter().map(|(level, _)| level.clone());
        for level in listed.chain([endless_level(self.seed)]).filter(|it| progress.has_any_for(it))
        {
            let (edition, bests) = self.bests.entry(level).or_insert_with_key(|level| {
                let source = LevelSource::named(files, level).ok();
                (source.map(|it| Edition::of(&it, files, &default(), false)), default())
            });
            *bests = edition.as_ref().map(|it| progress.of(it)).unwrap_or_default();
        }
    }

    /// For when the rules have changed.
    pub fn forget_bests(&mut self) {
        self.bests.clear();
    }

    pub fn draw_seed(&mut self) {
        self.seed = rand::random_range(SEEDS);
    }

    pub fn type_digit(&mut self, digit: u8) {
        let longer = self.seed.checked_mul(10).and_then(|seed| seed.checked_add(digit.into()));
        self.seed = longer.unwrap_or(self.seed);
    }

    /// Returns what is wrong with a level that cannot be listed.
    pub fn read_list(&mut self, files: &Files) -> String {
        let mut fault = String::new();
        self.listed.clear();
        for level in files.names_in("levels") {
            match LevelSource::named(files, level).and_then(|source| source.mission(files)) {
                Ok(mission) => self.listed.extend(mission.map(|mission| (level.into(), mission))),
                Err(error) => fault = error.summary(),
            }
        }
        self.listed.sort_by_key(|(_, mission)| mission.order.unwrap_or(u32::MAX));
        fault
    }
}
