//! The contracts on offer, and what the player has finished.

use bevy::prelude::*;
use parapet_city::LevelSource;
use parapet_core::{Files, GameCommand, Mission, Notice, Won};
use parapet_mission::Pupil;

use super::{Lobby, Place};
use crate::results::{Record, Results};

/// Short enough to read out to a friend.
const SEEDS: std::ops::Range<u64> = 10_000..100_000;

pub struct Contracts {
    pub results: Results,
    /// Of the endless contract.
    pub seed: u64,
    /// Each level that has a mission. They are read when the list is opened.
    pub listed: Vec<(String, Mission)>,
    /// What the latest win was measured against.
    pub earlier: Option<Record>,
}

impl Contracts {
    pub fn new(results: Results) -> Self {
        Self { results, seed: rand::random_range(SEEDS), listed: Vec::new(), earlier: None }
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
            match LevelSource::named(files, level).and_then(|source| source.mission()) {
                Ok(mission) => self.listed.extend(mission.map(|mission| (level.into(), mission))),
                Err(error) => fault = error.to_string(),
            }
        }
        self.listed.sort_by_key(|(_, mission)| mission.order.unwrap_or(u32::MAX));
        fault
    }
}

pub fn remember_lessons(
    level: Res<LevelSource>,
    pupil: Single<Ref<Pupil>>,
    mut lobby: ResMut<Lobby>,
) {
    let has_learnt = lobby.contracts.results.has_learnt(level.name());
    if has_learnt && pupil.is_added() {
        lobby.commands.push(GameCommand::EndLessons);
    } else if !has_learnt && pupil.lesson.is_none() {
        lobby.contracts.results.learn(level.name());
    }
}

pub fn debrief(
    level: Res<LevelSource>,
    mut lobby: ResMut<Lobby>,
    mut wins: MessageReader<Won>,
    mut notices: MessageWriter<Notice>,
) {
    for &Won(score) in wins.read() {
        lobby.contracts.earlier = lobby.contracts.results.add(level.name(), score);
        lobby.turn_to(Place::Home, "");
    }
    notices.write_batch(lobby.contracts.results.faults.drain(..).map(Notice));
}
