//! The player's wins, best results and finished tutorials, kept in `progress.ron`.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use parapet_core::{DataError, Score, Settings, parse_ron, read_text};
use serde::{Deserialize, Serialize};

use crate::storage::{set_aside, write_ron};

const VERSION: u32 = 1;
/// Letters of a level's name, which may have come from a server.
const LONGEST_NAME: usize = 100;

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u32,
    /// By level.
    contracts: BTreeMap<String, Record>,
    /// The levels whose lessons are over.
    #[serde(default)]
    learnt: BTreeSet<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub wins: u32,
    /// Each figure may be from a different win.
    pub best: Score,
}

#[derive(Default)]
pub struct Results {
    /// For the player to be told.
    pub faults: Vec<String>,
    contracts: BTreeMap<String, Record>,
    learnt: BTreeSet<String>,
    /// None while results are not being kept.
    path: Option<PathBuf>,
}

impl Results {
    pub fn usual_path() -> Option<PathBuf> {
        Some(Settings::data_folder()?.join("progress.ron"))
    }

    pub fn kept_in(path: Option<PathBuf>) -> Self {
        let mut results = Self { path, ..Self::default() };
        results.reload();
        results
    }

    pub fn of(&self, level: &str) -> Option<Record> {
        self.contracts.get(&key(level)).copied()
    }

    /// Returns what stood before.
    pub fn add(&mut self, level: &str, score: Score) -> Option<Record> {
        // Another copy of the game may have written since.
        self.reload();
        let before = self.of(level);
        let Record { wins, best } = before.unwrap_or(Record { wins: 0, best: score });
        let best = Score {
            seconds: best.seconds.min(score.seconds),
            seen: best.seen.min(score.seen),
            shots: best.shots.min(score.shots),
        };
        self.contracts.insert(key(level), Record { wins: wins.saturating_add(1), best });
        self.save();
        before
    }

    pub fn has_learnt(&self, level: &str) -> bool {
        self.learnt.contains(&key(level))
    }

    pub fn learn(&mut self, level: &str) {
        self.reload();
        self.learnt.insert(key(level));
        self.save();
    }

    fn save(&mut self) {
        let (contracts, learnt) = (self.contracts.clone(), self.learnt.clone());
        if let Some(path) = &self.path
            && let Err(error) = write_ron(path, &Stored { version: VERSION, contracts, learnt })
        {
            self.faults.push(format!(
                "This result is not saved: cannot write {}: {error}.",
                path.display()
            ));
        }
    }

    fn reload(&mut self) {
        let Some(path) = self.path.clone().filter(|path| path.exists()) else {
            return;
        };
        let fault = match read(&path) {
            Ok(Some(stored)) => {
                self.learnt.extend(stored.learnt);
                return self.contracts.extend(stored.contracts);
            }
            Ok(None) => format!("{} is from a newer Parapet", path.display()),
            Err(error) => match set_aside(&path) {
                Some(kept) => {
                    return self.faults.push(format!(
                        "{error}. It is kept as {}, and progress starts afresh.",
                        kept.display()
                    ));
                }
                None => error.to_string(),
            },
        };
        self.path = None;
        self.faults.push(format!("{fault}. It is left alone, and no results will be saved."));
    }
}

fn key(level: &str) -> String {
    level.chars().take(LONGEST_NAME).collect()
}

/// None if it is of a later version.
fn read(path: &Path) -> Result<Option<Stored>, DataError> {
    let (file, text) = (path.display().to_string(), read_text(path)?);
    let is_later = |Version { version }| version > VERSION;
    match parse_ron::<Stored>(&file, &text) {
        Ok(stored) => Ok((stored.version <= VERSION).then_some(stored)),
        Err(_) if parse_ron(&file, &text).is_ok_and(is_later) => Ok(None),
        Err(error) => Err(error),
    }
}
