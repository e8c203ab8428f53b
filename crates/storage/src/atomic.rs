//! Writes a user's files so that a crash leaves either the old one or the new, and two running
//! copies take turns.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    iter,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use same_file::Handle;
use serde::Serialize;
use tempfile::NamedTempFile;

/// Links may lead round in a ring.
const MOST_LINKS: usize = 40;
const DRAFT_SUFFIX: &str = ".parapet-draft";
/// For another copy to finish saving. It may have been suspended half way.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
const POLL_INTERVAL: Duration = Duration::from_millis(2);

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {}", .0.display(), .1)]
pub struct WriteError(pub PathBuf, pub io::Error);

/// A file's next contents, beside it. There is one at a time, so whoever has it can read the file
/// and write it back with nothing lost. Dropping it deletes it.
pub struct AtomicFile {
    file: NamedTempFile,
    path: PathBuf,
}

impl AtomicFile {
    /// It is readable by this user alone, since it may hold an invite or a key.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let (path, started) = (behind_links(path), Instant::now());
        let (folder, name) = (folder_of(&path), path.file_name().unwrap_or_default());
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        builder.prefix(name).suffix(DRAFT_SUFFIX).rand_bytes(0);
        while started.elapsed() < LONGEST_WAIT {
            match builder.tempfile_in(folder) {
                Ok(file) if lock(file.as_file(), file.path()) => {
                    // On Windows the last draft cannot be read until its writer has closed it.
                    if cfg!(windows) {
                        File::open(&path).and_then(|file| file.lock_shared()).ok();
                    }
                    return Ok(Self { file, path });
                }
                // Another copy has taken it for abandoned, and the name may be theirs by now.
                Ok(mut file) => file.disable_cleanup(true),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    remove_abandoned_drafts(folder)
                }
                Err(error) => return Err(error),
            }
            thread::sleep(POLL_INTERVAL);
        }
        Err(io::Error::other("another copy of the game is still saving it"))
    }

    pub fn write(mut self, contents: impl AsRef<[u8]>) -> io::Result<Self> {
        self.file.write_all(contents.as_ref())?;
        self.file.as_file().sync_all()?;
        Ok(self)
    }

    pub fn write_ron(self, contents: &impl Serialize) -> io::Result<Self> {
        let text = ron::ser::to_string_pretty(contents, Default::default());
        self.write(text.map_err(io::Error::other)? + "\n")
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.persist(self.path).map(drop).map_err(|failure| failure.error)
    }
}

/// Whether the file is now this process's, and still has that name. A process that dies loses its
/// locks. Where a file system has none, nobody holds one.
fn lock(file: &File, path: &Path) -> bool {
    let handles =
        || Ok::<_, io::Error>([Handle::from_file(file.try_clone()?)?, Handle::from_path(path)?]);
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
        && handles().is_ok_and(|[own, named]| own == named)
}

/// Those of games that were killed while they saved.
pub fn remove_abandoned_drafts(folder: &Path) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.to_string_lossy().ends_with(DRAFT_SUFFIX)
            && path.is_file()
            && let Ok(file) = File::open(&path)
            && lock(&file, &path)
        {
            fs::remove_file(&path).ok();
        }
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

/// A link stays a link, even once the file that it leads to has been set aside.
pub fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_path_buf()), follow).take(MOST_LINKS).last().unwrap_or_default()
}
