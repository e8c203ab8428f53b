//! The format of `progress.ron`, and its first version.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use parapet_core::{
    data::{DataError, parse_ron, read_lossy, read_text},
    mission::Score,
};
use parapet_storage::is_other_kind;
use serde::{Deserialize, Serialize};

use super::edition::{Edition, Source};

const VERSION: u32 = 2;

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredProgress {
    version: u32,
    /// In the order of their latest wins.
    pub results: Vec<ResultEntry>,
    /// The levels whose lessons are over.
    #[serde(default)]
    pub learnt: BTreeSet<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResultEntry {
    pub edition: Edition,
    pub wins: u32,
    /// Each figure may be from a different win.
    pub best: Score,
}

impl Default for StoredProgress {
    fn default() -> Self {
        Self { version: VERSION, results: Vec::new(), learnt: BTreeSet::new() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FirstVersion {
    #[serde(rename = "version")]
    _version: u32,
    contracts: BTreeMap<String, FirstEntry>,
    #[serde(default)]
    learnt: BTreeSet<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FirstEntry {
    wins: u32,
    best: Score,
}

impl From<FirstVersion> for StoredProgress {
    fn from(FirstVersion { contracts, learnt, .. }: FirstVersion) -> Self {
        let results = contracts.into_iter().map(|(level, FirstEntry { wins, best })| {
            let edition = Edition { level, digest: String::new(), source: Source::Unknown };
            ResultEntry { edition, wins, best }
        });
        Self { version: VERSION, results: results.collect(), learnt }
    }
}

pub enum ReadError {
    Damaged(DataError),
    /// It must be left alone, for this reason.
    NotOurs(String),
}

pub fn read(path: &Path) -> Result<StoredProgress, ReadError> {
    let file = path.display().to_string();
    let parse = |text: String| match parse_ron(&file, &text) {
        Ok(Version { version }) if version > VERSION => Ok(None),
        Ok(Version { version: VERSION }) => parse_ron(&file, &text).map(Some),
        Ok(_) => parse_ron::<FirstVersion>(&file, &text).map(|first| Some(first.into())),
        Err(error) => Err(error),
    };
    let error = match read_text(path).and_then(parse) {
        Ok(stored) => {
            return stored.ok_or(ReadError::NotOurs(format!("{file} is from a newer Parapet")));
        }
        Err(error) => error,
    };
    let text = read_lossy(path).ok().map(|it| it.text);
    let is_own_field = |field: &str| ["contracts", "results", "wins", "learnt"].contains(&field);
    Err(match is_other_kind(path, "progress.ron", text.as_deref(), is_own_field) {
        true => ReadError::NotOurs(format!(
            "{}. That is not a progress file",
            error.briefly().summary()
        )),
        false => ReadError::Damaged(error),
    })
}
