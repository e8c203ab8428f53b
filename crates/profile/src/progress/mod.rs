//! The player's wins, best results and finished tutorials, kept in `progress.ron`.

mod edition;
mod format;

use std::{
    io,
    path::{Path, PathBuf},
};

use parapet_core::mission::Score;
use parapet_storage::{AtomicFile, set_aside};

use edition::{Source, short_name};
use format::{ReadError, ResultEntry, StoredProgress};

pub use edition::{Edition, rules_digest};

/// Of results on hosts' own levels, the oldest beyond this many are dropped. A host could
/// otherwise grow the file past the size that can be read.
const MOST_FROM_HOSTS: usize = 2000;

#[derive(Clone, Copy, Default)]
pub struct Bests {
    /// On this very level, by these rules.
    pub present: Option<Score>,
    /// The quickest from before the level or the rules changed.
    pub earlier: Option<Score>,
}

enum Change {
    Won(Edition, Score),
    Learnt(String),
}

#[derive(Default)]
pub struct ProgressFile {
    /// For the player to be told.
    pub faults: Vec<String>,
    /// With the unsaved changes.
    stored: StoredProgress,
    unsaved: Vec<Change>,
    /// None while results are not being kept.
    path: Option<PathBuf>,
}

impl ProgressFile {
    pub fn kept_in(path: Option<PathBuf>) -> Self {
        let mut results = Self { path, ..Self::default() };
        results.reload();
        results
    }

    pub fn has_any_for(&self, level: &str) -> bool {
        let level = short_name(level);
        self.stored.results.iter().any(|entry| entry.edition.level == level)
    }

    pub fn of(&self, edition: &Edition) -> Bests {
        let entries = || self.stored.results.iter();
        let earlier = entries().filter(|it| edition.follows(&it.edition)).map(|it| it.best);
        Bests {
            present: entries().find(|it| edition.is(&it.edition)).map(|it| it.best),
            earlier: earlier.min_by(|a, b| a.seconds.total_cmp(&b.seconds)),
        }
    }

    /// Returns what stood before.
    pub fn add(&mut self, edition: Edition, score: Score) -> Bests {
        // Another copy of the game may have set a better one.
        self.reload();
        let before = self.of(&edition);
        self.save(Change::Won(edition, score));
        before
    }

    pub fn has_learnt(&self, level: &str) -> bool {
        self.stored.learnt.contains(&short_name(level))
    }

    pub fn learn(&mut self, level: &str) {
        self.save(Change::Learnt(short_name(level)));
    }

    fn save(&mut self, change: Change) {
        apply(&change, &mut self.stored);
        self.unsaved.push(change);
        if let Some(path) = self.path.clone()
            && let Err(error) = self.write(&path)
        {
            let path = path.display();
            self.faults.push(format!("This result is not saved: cannot write {path}: {error}."));
        }
    }

    fn write(&mut self, path: &Path) -> io::Result<()> {
        let draft = AtomicFile::begin(path)?;
        // Another copy of the game may have written since.
        self.reload();
        if self.path.is_some() {
            draft.write_ron(&self.stored)?.commit()?;
            self.unsaved.clear();
        }
        Ok(())
    }

    fn reload(&mut self) {
        let Some(path) = self.path.clone().filter(|path| path.exists()) else {
            return;
        };
        const LEFT_ALONE: &str = "It is left alone, and no results will be saved.";
        let fault = match format::read(&path) {
            Ok(stored) => {
                self.stored = stored;
                return self.unsaved.iter().for_each(|change| apply(change, &mut self.stored));
            }
            Err(ReadError::NotOurs(why)) => format!("{why}. {LEFT_ALONE}"),
            Err(ReadError::Damaged(error)) => match set_aside(&path) {
                Some(kept) => {
                    let outcome =
                        format!("It is kept as {}, and a new one is begun.", kept.display());
                    return self.faults.push(error.notice(&outcome));
                }
                None => error.notice(LEFT_ALONE),
            },
        };
        self.path = None;
        self.faults.push(fault);
    }
}

fn apply(change: &Change, StoredProgress { results, learnt, .. }: &mut StoredProgress) {
    let (edition, score) = match change {
        Change::Won(edition, score) => (edition, *score),
        Change::Learnt(level) => return learnt.extend([level.clone()]),
    };
    let before =
        results.iter().position(|it| edition.is(&it.edition)).map(|nth| results.remove(nth));
    let mut entry =
        before.unwrap_or(ResultEntry { edition: edition.clone(), wins: 0, best: score });
    if edition.source != Source::Host {
        entry.edition.source = edition.source;
    }
    entry.wins = entry.wins.saturating_add(1);
    entry.best = Score {
        seconds: entry.best.seconds.min(score.seconds),
        seen: entry.best.seen.min(score.seen),
        shots: entry.best.shots.min(score.shots),
    };
    results.push(entry);
    let is_hosts = |entry: &ResultEntry| entry.edition.source == Source::Host;
    if results.iter().filter(|it| is_hosts(it)).count() > MOST_FROM_HOSTS {
        results.extract_if(.., |it| is_hosts(it)).next();
    }
}
