//! The random key by which a server knows this player when they come back.

use std::{io, path::Path};

use parapet_core::data::{parse_ron, read_text};
use parapet_storage::{AtomicFile, set_aside};
use serde::{Deserialize, Serialize};

pub type PlayerSecret = [u8; 32];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredKey {
    version: u32,
    secret: PlayerSecret,
}

/// It is made on first use. A damaged one is set aside, which costs only gear that a server is
/// keeping now.
pub fn load(path: &Path) -> io::Result<PlayerSecret> {
    let read = || Some(parse_ron::<StoredKey>("", &read_text(path).ok()?).ok()?.secret);
    if let Some(secret) = read() {
        return Ok(secret);
    }
    let draft = AtomicFile::begin(path)?;
    // Another copy of the game may have just made it.
    if let Some(secret) = read() {
        return Ok(secret);
    }
    let secret = rand::random();
    let draft = draft.write_ron(&StoredKey { version: 1, secret })?;
    if path.exists() && set_aside(path).is_none() {
        return Err(io::Error::other("the file there cannot be read"));
    }
    draft.commit().and(Ok(secret))
}
