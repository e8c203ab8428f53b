//! The random key by which a server knows this player when they come back.

use std::{io, path::Path};

use parapet_core::{parse_ron, read_text};
use serde::{Deserialize, Serialize};

use crate::storage::{Draft, set_aside};

pub type Secret = [u8; 32];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u32,
    secret: Secret,
}

/// It is made on first use. A damaged one is set aside, which costs only gear that a server is
/// keeping now.
pub fn load(path: &Path) -> io::Result<Secret> {
    let read = || Some(parse_ron::<Stored>("", &read_text(path).ok()?).ok()?.secret);
    if let Some(secret) = read() {
        return Ok(secret);
    }
    let draft = Draft::begin(path)?;
    // Another copy of the game may have just made it.
    if let Some(secret) = read() {
        return Ok(secret);
    }
    let secret = rand::random();
    let draft = draft.write_ron(&Stored { version: 1, secret })?;
    if path.exists() && set_aside(path).is_none() {
        return Err(io::Error::other("the file there cannot be read"));
    }
    draft.put_in_place().and(Ok(secret))
}
