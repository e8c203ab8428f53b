//! The player's name and recent games, kept in `co-op.ron`, and who they join as.

use std::{
    io,
    path::{Path, PathBuf},
};

use parapet_core::data::{DataError, digest_of_parts, parse_ron, read_text};
use parapet_net::{Identity, Invite, PlayerName};
use parapet_storage::AtomicFile;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::key::{self, PlayerSecret};

const VERSION: u32 = 1;
const MOST_RECENT: usize = 3;
/// Nobody should have to type a name in a headset.
const BIRDS: [&str; 12] = [
    "Avocet", "Crane", "Egret", "Heron", "Kestrel", "Kite", "Martin", "Merlin", "Petrel", "Rook",
    "Swift", "Tern",
];

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCoop {
    version: u32,
    name: PlayerName,
    /// The newest first: its first player's name, and its invite.
    #[serde(default)]
    recent: Vec<(PlayerName, String)>,
}

#[derive(Default)]
pub struct CoopFile {
    pub name: PlayerName,
    pub recent: Vec<(PlayerName, Invite)>,
    /// For the player to be told.
    pub fault: Option<String>,
    /// Nothing is written over a file that could not be read.
    path: Option<PathBuf>,
    is_name_saved: bool,
    key_path: Option<PathBuf>,
    /// Once it has been needed.
    secret: Option<PlayerSecret>,
    is_script: bool,
}

impl CoopFile {
    /// It keeps no list, and has a name only if it is given one.
    pub fn of_script(name: Option<PlayerName>, key_path: Option<PathBuf>) -> Self {
        Self { name: name.unwrap_or_default(), key_path, is_script: true, ..Self::default() }
    }

    /// `given_name` replaces the stored one.
    pub fn kept_in(
        path: Option<PathBuf>,
        given_name: Option<PlayerName>,
        key_path: Option<PathBuf>,
    ) -> Self {
        let mut file = Self { key_path, ..Self::default() };
        let stored = path.as_deref().map(read).transpose();
        match &stored {
            Ok(_) => file.path = path,
            Err(error) => {
                file.fault = Some(error.notice("Your name and recent games will not be kept."))
            }
        }
        let stored = stored.ok().flatten().unwrap_or_default();
        let name = Some(stored.name.clone()).filter(|name| !name.as_str().is_empty());
        file.name = given_name.or(name).unwrap_or_else(made_up_name);
        (file.is_name_saved, file.recent) = (file.name == stored.name, stored.games());
        file
    }

    pub fn identity(&mut self) -> Identity {
        let name = self.name.clone();
        if self.is_script && name.as_str().is_empty() {
            return Identity { name, secret: None };
        }
        let mut secret = *self.secret.get_or_insert_with(|| {
            let stored = self.key_path.as_deref().map(|path| (path.display(), key::load(path)));
            if let Some((path, Err(why))) = &stored {
                let outcome = "A server will not know you after this game has been closed.";
                self.fault = Some(format!("Cannot write {path}: {why}. {outcome}"));
            }
            stored.and_then(|(_, secret)| secret.ok()).unwrap_or_else(rand::random)
        });
        // One user's scripts are as many players as they have names.
        if self.is_script {
            let salt = digest_of_parts([name.as_str()]).to_le_bytes();
            secret.iter_mut().zip(salt).for_each(|(byte, salt)| *byte ^= salt);
        }
        Identity { name, secret: Some(secret) }
    }

    /// For each frame of co-op, with the game if it is someone else's. It writes only a change.
    pub fn note(&mut self, game: Option<(&PlayerName, &Invite)>) {
        let is_new = |(_, invite): &(_, &Invite)| {
            self.recent.first().is_none_or(|(_, newest)| newest != *invite)
        };
        let game = game.filter(is_new).map(|(name, invite)| (name.clone(), invite.clone()));
        if game.is_none() && self.is_name_saved {
            return;
        }
        put_first(&mut self.recent, game.clone());
        if let Some(path) = &self.path
            && let Err(error) = self.write(path, game)
        {
            self.fault = Some(format!("Cannot write {}: {error}.", path.display()));
        }
        self.is_name_saved = true;
    }

    /// Another copy of the game may have written since.
    fn write(&self, path: &Path, game: Option<(PlayerName, Invite)>) -> io::Result<()> {
        let draft = AtomicFile::begin(path)?;
        let stored = read(path).map_err(|error| io::Error::other(error.summary()))?;
        let mut games = stored.games();
        put_first(&mut games, game);
        let recent = games.into_iter().map(|(name, invite)| (name, invite.to_string())).collect();
        let is_theirs = self.is_name_saved && !stored.name.as_str().is_empty();
        let name = if is_theirs { stored.name } else { self.name.clone() };
        draft.write_ron(&StoredCoop { version: VERSION, name, recent })?.commit()
    }
}

impl StoredCoop {
    fn games(&self) -> Vec<(PlayerName, Invite)> {
        let recent = self.recent.iter().take(MOST_RECENT);
        recent.filter_map(|(name, invite)| Some((name.clone(), invite.parse().ok()?))).collect()
    }
}

fn put_first(games: &mut Vec<(PlayerName, Invite)>, game: Option<(PlayerName, Invite)>) {
    if let Some(game) = game {
        games.retain(|(_, older)| older.addresses != game.1.addresses);
        games.insert(0, game);
        games.truncate(MOST_RECENT);
    }
}

fn made_up_name() -> PlayerName {
    let bird = BIRDS.choose(&mut rand::rng()).unwrap_or(&BIRDS[0]);
    format!("{bird} {}", rand::random_range(10..100)).parse().unwrap_or_default()
}

fn read(path: &Path) -> Result<StoredCoop, DataError> {
    let text = if path.exists() { read_text(path)? } else { String::new() };
    let file = path.display().to_string();
    if text.trim().is_empty() {
        return Ok(StoredCoop::default());
    }
    let stored: StoredCoop = parse_ron(&file, &text)?;
    let cause = format!("this Parapet reads version {VERSION}");
    (stored.version == VERSION)
        .then_some(stored)
        .ok_or_else(|| DataError::in_field(&file, &text, "version", cause))
}
