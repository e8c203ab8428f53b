//! Writes a user's files so that a crash leaves either the old one or the new.

use std::{
    fs::{self, File},
    io::{self, Write},
    iter,
    path::{Path, PathBuf},
};

use serde::Serialize;
use tempfile::NamedTempFile;

/// Links may lead round in a ring.
const MOST_LINKS: usize = 40;

pub fn write_ron(path: &Path, contents: &impl Serialize) -> io::Result<()> {
    let text =
        ron::ser::to_string_pretty(contents, Default::default()).map_err(io::Error::other)?;
    write_text(path, &(text + "\n"))
}

pub fn write_text(path: &Path, text: &str) -> io::Result<()> {
    Draft::write(path, text)?.put_in_place()
}

/// A file's next contents, whole on the disk beside it. Dropping it deletes them.
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    /// It is readable by this user alone, since it may hold an invite.
    pub fn write(path: &Path, text: &str) -> io::Result<Self> {
        let path = behind_links(path);
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        Ok(Self { file, path })
    }

    pub fn put_in_place(self) -> io::Result<()> {
        self.file.persist(self.path).map(drop).map_err(|failure| failure.error)
    }
}

/// A link stays a link, even once the file that it leads to has been set aside.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_path_buf()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

/// Renames a damaged file. One that cannot even be opened may be whole, so it stays where it is.
pub fn set_aside(path: &Path) -> Option<PathBuf> {
    let path = &fs::canonicalize(path).ok()?;
    File::open(path).ok().filter(|_| path.is_file())?;
    let kept = (1..)
        .map(|nth| path.with_added_extension(format!("damaged-{nth}")))
        .find(|it| !it.exists())?;
    fs::rename(path, &kept).ok().map(|()| kept)
}
