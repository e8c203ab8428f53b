//! Writes a user's files so that a crash leaves either the old one or the new.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use serde::Serialize;

/// It is readable by this user alone, since it may hold an invite.
pub fn write_ron(path: &Path, contents: &impl Serialize) -> io::Result<()> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    let text =
        ron::ser::to_string_pretty(contents, Default::default()).map_err(io::Error::other)?;
    writeln!(file, "{text}")?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
