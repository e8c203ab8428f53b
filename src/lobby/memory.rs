//! The player's name and recent games, kept in `co-op.ron` beside their settings.

use std::path::{Path, PathBuf};

use parapet_core::{DataError, Settings, parse_ron, read_text};
use parapet_net::{Invite, PlayerName};
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::storage::write_ron;

const VERSION: u32 = 1;
const MOST_RECENT: usize = 3;
/// Nobody should have to type a name in a headset.
const BIRDS: [&str; 12] = [
    "Avocet", "Crane", "Egret", "Heron", "Kestrel", "Kite", "Martin", "Merlin", "Petrel", "Rook",
    "Swift", "Tern",
];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u32,
    name: PlayerName,
    /// The newest first: its first player's name, and its invite.
    #[serde(default)]
    recent: Vec<(PlayerName, String)>,
}

pub struct Memory {
    pub name: PlayerName,
    pub recent: Vec<(PlayerName, Invite)>,
    /// For the player to be told.
    pub fault: Option<String>,
    /// Nothing is written over a file that could not be read.
    path: Option<PathBuf>,
    stored: Stored,
}

impl Memory {
    /// It has no name, and is kept nowhere.
    pub fn blank() -> Self {
        Self {
            name: PlayerName::default(),
            recent: Vec::new(),
            fault: None,
            path: None,
            stored: Stored::default(),
        }
    }

    pub fn of_user() -> Self {
        let path = Settings::path().map(|settings| settings.with_file_name("co-op.ron"));
        let mut memory = match path.as_deref().filter(|path| path.exists()).map(read).transpose() {
            Ok(stored) => Self { path, stored: stored.unwrap_or_default(), ..Self::blank() },
            Err(error) => Self {
                fault: Some(format!("{error}. Your name and recent games will not be kept.")),
                ..Self::blank()
            },
        };
        let recent = memory.stored.recent.iter().take(MOST_RECENT);
        memory.recent = recent
            .filter_map(|(name, invite)| Some((name.clone(), invite.parse().ok()?)))
            .collect();
        memory.name = Some(memory.stored.name.clone())
            .filter(|name| !name.as_str().is_empty())
            .unwrap_or_else(made_up_name);
        memory
    }

    /// For each frame of co-op, with the game if it is someone else's. It writes only a change.
    pub fn note(&mut self, game: Option<(&PlayerName, &Invite)>) {
        let is_new = |(_, invite): &(_, &Invite)| {
            self.recent.first().is_none_or(|(_, newest)| newest != *invite)
        };
        if let Some((name, invite)) = game.filter(is_new) {
            self.recent.retain(|(_, older)| older.addresses != invite.addresses);
            self.recent.insert(0, (name.clone(), invite.clone()));
            self.recent.truncate(MOST_RECENT);
        } else if self.stored.name == self.name {
            return;
        }
        let recent =
            self.recent.iter().map(|(name, invite)| (name.clone(), invite.to_string())).collect();
        self.stored = Stored { version: VERSION, name: self.name.clone(), recent };
        if let Some(path) = &self.path {
            self.fault = write_ron(path, &self.stored)
                .err()
                .map(|error| format!("Cannot write {}: {error}.", path.display()));
        }
    }
}

fn made_up_name() -> PlayerName {
    let bird = BIRDS.choose(&mut rand::rng()).unwrap_or(&BIRDS[0]);
    format!("{bird} {}", rand::random_range(10..100)).parse().unwrap_or_default()
}

fn read(path: &Path) -> Result<Stored, DataError> {
    let (file, text) = (path.display().to_string(), read_text(path)?);
    if text.trim().is_empty() {
        return Ok(Stored::default());
    }
    let stored: Stored = parse_ron(&file, &text)?;
    let cause = format!("this Parapet reads version {VERSION}");
    (stored.version == VERSION)
        .then_some(stored)
        .ok_or_else(|| DataError::in_field(&file, &text, "version", cause))
}
