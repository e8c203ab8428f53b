//! The files of `--record` and `--trace`. One replaces only an earlier file of its own kind, and
//! only once play has begun.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufReader, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::IgnoredAny};

use crate::{
    atomic::{WriteError, behind_links, folder_of},
    lines::{Lines, parse, write_line},
    log,
};

/// Bytes.
pub const LONGEST_LINE: usize = 32 << 20;

#[derive(Clone, Copy)]
pub enum OutputKind {
    Recording,
    Trace,
}

/// What tells the kinds apart, on their first line.
#[derive(Deserialize)]
struct FirstLine {
    parapet_recording: Option<u32>,
    #[serde(default)]
    is_clip: bool,
    frame: Option<u64>,
    player: Option<IgnoredAny>,
    casings: Option<IgnoredAny>,
}

impl OutputKind {
    fn name(self) -> &'static str {
        match self {
            Self::Recording => "recording",
            Self::Trace => "trace",
        }
    }

    fn begins(self, line: &FirstLine) -> bool {
        match self {
            Self::Recording => line.parapet_recording.is_some() && !line.is_clip,
            Self::Trace => line.frame.is_some() && line.player.is_some() && line.casings.is_some(),
        }
    }

    /// Opens a file that is there already, if it may be replaced. Nothing in it changes yet.
    fn open_earlier(self, path: &Path) -> io::Result<File> {
        let file = File::options().read(true).write(true).open(path)?;
        refuse_if_in_use(&file)?;
        let first = Lines::new(BufReader::new(&file), LONGEST_LINE).next();
        let is_own = |line: Vec<u8>| parse(&line).is_ok_and(|line| self.begins(&line));
        match first.is_none_or(|line| line.is_ok_and(is_own)) {
            true => Ok(file),
            false => Err(io::Error::other(format!(
                "it exists, and is not an earlier {}. Choose another name, or delete it first",
                self.name()
            ))),
        }
    }
}

/// On Windows a lock would also keep out those who only read.
fn refuse_if_in_use(file: &File) -> io::Result<()> {
    match cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        true => Err(io::Error::other("another copy of the game is writing it")),
        false => Ok(()),
    }
}

/// JSON lines. The file is not touched until the first [`Self::write`].
pub struct Output {
    path: PathBuf,
    kind: OutputKind,
    state: State,
}

enum State {
    /// With the lines so far.
    Waiting(Vec<u8>),
    Open(File),
    /// A gap would make the rest misleading.
    Failed,
}

impl Output {
    /// Finds now whatever would stop it from being written later.
    pub fn new(path: &Path, kind: OutputKind) -> Result<Self, WriteError> {
        let trial = match fs::metadata(path) {
            Ok(found) if found.is_file() || found.is_dir() => kind.open_earlier(path).map(drop),
            // A pipe or a device holds nothing to lose.
            Ok(_) => Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                tempfile::tempfile_in(folder_of(&behind_links(path))).map(drop).map_err(|error| {
                    match error.kind() {
                        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
                        // The error itself names the trial's file.
                        kind => kind.into(),
                    }
                })
            }
            Err(error) => Err(error),
        };
        trial.map_err(|error| WriteError(path.into(), error))?;
        Ok(Self { path: path.into(), kind, state: State::Waiting(Vec::new()) })
    }

    /// Before play has begun, it is held in memory.
    pub fn write_later(&mut self, value: &impl Serialize) {
        match &mut self.state {
            State::Waiting(lines) => _ = write_line(lines, value),
            _ => self.write(value),
        }
    }

    /// A full disk ends the file, and not the game.
    pub fn write(&mut self, value: &impl Serialize) {
        let file = match std::mem::replace(&mut self.state, State::Failed) {
            State::Waiting(lines) => {
                self.open().and_then(|mut it| it.write_all(&lines).and(Ok(it)))
            }
            State::Open(file) => Ok(file),
            State::Failed => return,
        };
        match file.and_then(|mut file| write_line(&mut file, value).and(Ok(file))) {
            Ok(file) => self.state = State::Open(file),
            Err(error) => log::say(format_args!(
                "parapet: {}. It ends here.",
                WriteError(self.path.clone(), error)
            )),
        }
    }

    fn open(&self) -> io::Result<File> {
        // Something may have been put there since the game started.
        if self.path.is_file() {
            self.kind.open_earlier(&self.path)?;
        }
        let file = File::create(&self.path)?;
        if self.path.is_file() {
            refuse_if_in_use(&file)?;
        }
        Ok(file)
    }
}
