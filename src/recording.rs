//! Recordings: the input stream of a solo game and its stills, as JSON lines after a header.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufReader},
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use bevy::prelude::*;
use parapet_city::LevelSource;
use parapet_core::{Controls, DataError, Frame, GameCommand, Settings};
use parapet_film::{Reel, Still};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Error, Start, assets,
    game::Role,
    lines::{self, LineFile, Lines},
    storage::write_text,
};

/// The first has no stills, and none of the built-in tuning.
const VERSION: u32 = 2;
const LONGEST_LINE: usize = 32 << 20;

#[derive(Deserialize)]
struct Version {
    parapet_recording: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    parapet_recording: u32,
    seed: u64,
    settings: Settings,
    level: LevelSource,
    /// The text of each gun and tuning file that differs from the built-in one.
    tuning: BTreeMap<String, String>,
    /// The text of the rest, which a later release may have changed.
    #[serde(default)]
    built_in: BTreeMap<String, String>,
    /// It has stills and no controls.
    #[serde(default)]
    is_clip: bool,
    fingerprint: u64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    seconds: f64,
    /// Absent when they are as in the frame before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    controls: Option<Controls>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    commands: Vec<GameCommand>,
    /// Of the moment before this frame.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    still: Option<Still>,
}

#[derive(Resource)]
pub struct Recorder(LineFile);

impl Header {
    fn of(start: &Start) -> Result<Self, DataError> {
        let (original, mut tuning, mut built_in) =
            (assets::built_in(), BTreeMap::new(), BTreeMap::new());
        for (name, bytes) in start.files.iter().filter(|(name, _)| assets::is_tuning(name)) {
            let texts =
                if original.bytes(name).ok() == Some(bytes) { &mut built_in } else { &mut tuning };
            texts.insert(name.into(), start.files.text(name)?);
        }
        Ok(Self {
            parapet_recording: VERSION,
            seed: start.seed,
            settings: start.settings(),
            level: start.level.clone(),
            tuning,
            built_in,
            is_clip: false,
            fingerprint: start.files.fingerprint(),
        })
    }
}

/// Once it is a resource, every frame is written to it.
pub fn recorder(path: &Path, start: &Start) -> Result<Recorder, Error> {
    let mut file = LineFile::create(path)?;
    file.write(&Header::of(start)?);
    Ok(Recorder(file))
}

pub fn record(
    (frame, reel): (Res<Frame>, Res<Reel>),
    mut file: ResMut<Recorder>,
    mut earlier: Local<Controls>,
) {
    let controls = (frame.controls != *earlier).then(|| frame.controls.clone());
    earlier.clone_from(&frame.controls);
    let (commands, still) = (frame.commands.clone(), reel.fresh().cloned());
    file.0.write(&Entry { seconds: frame.duration, controls, commands, still });
}

/// Writes stills to a new file in the user's data folder.
pub fn save_clip(start: &Start, stills: &[Arc<Still>]) -> Result<PathBuf, Error> {
    let folder = Settings::data_folder().ok_or(Error::Other("you have no data folder"))?;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let path = folder.join("clips").join(format!("{now}.jsonl"));
    let mut text =
        serde_json::json!(Header { is_clip: true, ..Header::of(start)? }).to_string() + "\n";
    for still in stills {
        let entry = Entry { still: Some(Still::clone(still)), ..default() };
        text += &(serde_json::to_string(&entry).map_err(io::Error::from)? + "\n");
    }
    write_text(&path, &text).map_err(|error| Error::Write(path.clone(), error))?;
    Ok(path)
}

/// A recording's frames, read as they are needed.
#[derive(Resource)]
pub struct Tape {
    file: String,
    lines: Lines<BufReader<File>>,
    controls: Controls,
    pub is_clip: bool,
    pub has_stills: bool,
    /// Whether this release has the models and rules that it was made with.
    pub is_of_this_game: bool,
    /// The one that came with the latest frame.
    pub still: Option<Still>,
}

pub fn open(path: &Path, overrides: Option<&Path>) -> Result<(Start, Tape), Error> {
    let file = path.display().to_string();
    let reader = BufReader::new(File::open(path).map_err(|error| DataError::new(&file, error))?);
    let mut tape = Tape {
        file,
        lines: Lines::new(reader, LONGEST_LINE),
        controls: default(),
        is_clip: false,
        has_stills: false,
        is_of_this_game: true,
        still: None,
    };
    let first = tape.next_line()?.unwrap_or_default();
    match tape.parse(&first).map(|Version { parapet_recording }| parapet_recording) {
        Ok(1..=VERSION) => {}
        Ok(other) => {
            return Err(tape
                .fault(format!(
                    "is of version {other}, and this Parapet reads up to version {VERSION}"
                ))
                .into());
        }
        Err(_) => return Err(DataError::new(&tape.file, "not a Parapet recording").into()),
    }
    let header: Header = tape.parse(&first)?;
    GameCommand::Settings(header.settings.clone()).check().map_err(|cause| tape.fault(cause))?;
    let mut files = assets::built_in();
    header.built_in.into_iter().for_each(|(name, text)| files.insert(name, text.into_bytes()));
    assets::lay_over(&mut files, overrides)?;
    header.tuning.into_iter().for_each(|(name, text)| files.insert(name, text.into_bytes()));
    tape.has_stills = header.parapet_recording > 1;
    (tape.is_clip, tape.is_of_this_game) =
        (header.is_clip, files.fingerprint() == header.fingerprint);
    Ok((
        Start {
            files,
            seed: header.seed,
            level: header.level,
            settings: header.settings,
            difficulty: None,
            role: Role::Solo,
        },
        tape,
    ))
}

impl Tape {
    pub fn next_frame(&mut self) -> Result<Option<Frame>, DataError> {
        let Some(line) = self.next_line()? else {
            return Ok(None);
        };
        let entry: Entry = match self.parse(&line) {
            Ok(entry) => entry,
            // The game was stopped while it wrote this one.
            Err(_) if !line.ends_with(b"\n") => return Ok(None),
            Err(error) => return Err(error),
        };
        if let Some(controls) = entry.controls {
            self.controls = controls;
        }
        let duration = (entry.seconds >= 0.0).then_some(()).ok_or("seconds: below zero".into());
        let checks =
            entry.commands.iter().map(GameCommand::check).chain([self.controls.check(), duration]);
        checks.collect::<Result<(), _>>().map_err(|cause| self.fault(cause))?;
        if entry.still.as_ref().is_some_and(|still| !still.is_sound()) {
            return Err(self.fault("still: something in it has no possible place"));
        }
        self.still = entry.still;
        Ok(Some(Frame {
            duration: entry.seconds,
            controls: self.controls.clone(),
            commands: entry.commands,
        }))
    }

    fn next_line(&mut self) -> Result<Option<Vec<u8>>, DataError> {
        self.lines.next().transpose().map_err(|error| self.fault(error))
    }

    fn parse<T: DeserializeOwned>(&self, line: &[u8]) -> Result<T, DataError> {
        lines::parse(line).map_err(|cause| self.fault(cause))
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> DataError {
        DataError::new(format!("{}, line {}", self.file, self.lines.number), cause)
    }
}
