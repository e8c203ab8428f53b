//! What a result belongs to: a level as it was written, and the rules that it was played by.

use std::collections::BTreeSet;

use parapet_city::LevelSource;
use parapet_core::data::{Files, Rules, digest_of_parts, digest_of_ron};
use serde::{Deserialize, Serialize};

/// Letters of a level's name, which may have come from a server.
const LONGEST_NAME: usize = 100;

/// A level's fields that are only read.
const WORDING: &[&str] = &["brief", "order", "words"];

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edition {
    pub level: String,
    pub digest: String,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The game as it was released.
    BuiltIn,
    /// This player's own level or mod.
    Own,
    /// A host's, which this player does not have.
    Host,
    /// The first version of the file did not say.
    Unknown,
}

pub fn short_name(level: &str) -> String {
    level.chars().take(LONGEST_NAME).collect()
}

impl Edition {
    /// `retuned_from` has a digest of any other rules that were in force for part of the play.
    pub fn of(
        level: &LevelSource,
        files: &Files,
        retuned_from: &BTreeSet<u64>,
        was_sent_by_host: bool,
    ) -> Self {
        let (written, rules) = (digest_of_ron(&level.text, WORDING), rules_digest(level, files));
        let all_rules: BTreeSet<_> = retuned_from.iter().copied().chain([rules]).collect();
        let has_level = |files: &Files| {
            LevelSource::named(files, level.name()).is_ok_and(|it| {
                it.text == level.text || digest_of_ron(&it.text, WORDING) == written
            })
        };
        let (built_in, is_modded) =
            (files.built_in(), files.iter().any(|it| files.is_modded(it.0)));
        let has_usual_rules =
            all_rules.len() == 1 && (!is_modded || rules == rules_digest(level, &built_in));
        // Only a host has a level among its assets that is not among this player's.
        let may_be_hosts = was_sent_by_host || LevelSource::exists(files, level.name());
        let source = match () {
            _ if has_usual_rules && has_level(&built_in) => Source::BuiltIn,
            _ if may_be_hosts && !has_level(files) => Source::Host,
            _ => Source::Own,
        };
        let digest = digest_of_parts([written].iter().chain(&all_rules).map(|it| it.to_le_bytes()));
        Self { level: short_name(level.name()), digest: format!("{digest:016x}"), source }
    }

    pub fn is(&self, other: &Self) -> bool {
        self.level == other.level && self.digest == other.digest
    }

    /// Whether a result on `other` is worth showing beside this one's, as an earlier best. No
    /// edited level's is shown for the real one.
    pub fn follows(&self, other: &Self) -> bool {
        let is_related = match (self.source, other.source) {
            (Source::Host, _) | (_, Source::Host) => false,
            (own, other) => own == Source::Own || other != Source::Own,
        };
        self.level == other.level && self.digest != other.digest && is_related
    }
}

pub fn rules_digest(level: &LevelSource, files: &Files) -> u64 {
    Rules::for_result(files, &level.text).digest()
}
