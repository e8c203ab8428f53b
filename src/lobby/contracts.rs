//! The contracts on offer, and what the player has finished.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use parapet_city::{LevelSource, endless_level};
use parapet_core::{Files, GameCommand, Mission, Notice, Won, digest_of_parts};
use parapet_mission::Pupil;
use parapet_net::Connection;

use super::{Lobby, Place};
use crate::results::{Bests, Edition, Results, rules_digest};

/// Short enough to read out to a friend.
const SEEDS: std::ops::Range<u64> = 10_000..100_000;

pub struct Contracts {
    pub results: Results,
    /// Of the endless contract.
    pub seed: u64,
    /// Each level that has a mission. They are read when the list is opened.
    pub listed: Vec<(String, Mission)>,
    /// What the latest win was measured against.
    pub before: Bests,
    /// Of the levels on offer that have results, by name.
    editions: BTreeMap<String, Option<Edition>>,
    /// The rules that have been replaced since the level began.
    retuned_from: BTreeSet<u64>,
    /// A digest of the latest level that a host sent. It stays theirs once they have gone.
    received: Option<u64>,
}

impl Contracts {
    pub fn new(results: Results) -> Self {
        let (listed, before, editions, retuned_from, received) = default();
        let seed = rand::random_range(SEEDS);
        Self { results, seed, listed, before, editions, retuned_from, received }
    }

    pub fn bests(&self, level: &str) -> Bests {
        let edition = self.editions.get(level).and_then(Option::as_ref);
        edition.map(|edition| self.results.of(edition)).unwrap_or_default()
    }

    /// Each reads its level, so it is worked out once, and only if it has a result to find.
    fn identify_levels(&mut self, files: &Files) {
        let listed = self.listed.iter().map(|(level, _)| level.clone());
        for level in listed.chain([endless_level(self.seed)]) {
            if !self.editions.contains_key(&level) && self.results.has_any_for(&level) {
                let source = LevelSource::named(files, &level).ok();
                self.editions
                    .insert(level, source.map(|it| Edition::of(&it, files, &default(), false)));
            }
        }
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

pub fn watch_rules(
    (level, files): (Res<LevelSource>, Res<Files>),
    connection: Option<Res<Connection>>,
    mut lobby: ResMut<Lobby>,
    mut in_force: Local<u64>,
) {
    let Lobby { contracts, place, server, .. } = &mut *lobby;
    if files.is_changed() {
        contracts.retuned_from.insert(*in_force);
        contracts.editions.clear();
    }
    if level.is_changed() {
        contracts.retuned_from.clear();
        if connection.is_some() && server.is_none() {
            contracts.received = Some(digest_of_parts([&level.text]));
        }
    }
    if files.is_changed() || level.is_changed() {
        *in_force = rules_digest(&level, &files);
    }
    if matches!(place, Place::Contracts(_) | Place::Contract(_) | Place::Endless) {
        contracts.identify_levels(&files);
    }
}

pub fn debrief(
    (level, files): (Res<LevelSource>, Res<Files>),
    mut lobby: ResMut<Lobby>,
    mut wins: MessageReader<Won>,
    mut notices: MessageWriter<Notice>,
) {
    for &Won(score) in wins.read() {
        let was_sent = lobby.contracts.received == Some(digest_of_parts([&level.text]));
        let edition = Edition::of(&level, &files, &lobby.contracts.retuned_from, was_sent);
        lobby.contracts.before = lobby.contracts.results.add(edition, score);
        lobby.turn_to(Place::Home, "");
    }
    notices.write_batch(lobby.contracts.results.faults.drain(..).map(Notice));
}
