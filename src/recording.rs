//! Recordings: the input stream of a solo game, as JSON lines after a header.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufReader},
    path::Path,
};

use bevy::prelude::*;
use parapet_city::LevelSource;
use parapet_core::{Controls, DataError, Frame, GameCommand, Settings};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Error, Game, Start, assets,
    cli::Options,
    events::EventLog,
    game::Role,
    lines::{self, LineFile, Lines, write_line},
    trace::trace_to,
};

const VERSION: u32 = 1;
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
    fingerprint: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    seconds: f64,
    /// Absent when they are as in the frame before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    controls: Option<Controls>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    commands: Vec<GameCommand>,
}

#[derive(Resource)]
pub struct Recorder(LineFile);

/// Once it is a resource, every frame is written to it.
pub fn recorder(path: &Path, start: &Start) -> Result<Recorder, Error> {
    let built_in = assets::built_in();
    let edited = start.files.iter().filter(|&(name, bytes)| {
        assets::is_tuning(name) && built_in.bytes(name).ok() != Some(bytes)
    });
    let header = Header {
        parapet_recording: VERSION,
        seed: start.seed,
        settings: start.settings(),
        level: start.level.clone(),
        tuning: edited
            .map(|(name, _)| Ok((name.into(), start.files.text(name)?)))
            .collect::<Result<_, DataError>>()?,
        fingerprint: start.files.fingerprint(),
    };
    let mut file = LineFile::create(path)?;
    file.write(&header);
    Ok(Recorder(file))
}

pub fn record(frame: Res<Frame>, mut file: ResMut<Recorder>, mut earlier: Local<Controls>) {
    let controls = (frame.controls != *earlier).then(|| frame.controls.clone());
    earlier.clone_from(&frame.controls);
    file.0.write(&Entry { seconds: frame.duration, controls, commands: frame.commands.clone() });
}

/// A recording's frames, read as they are needed.
#[derive(Resource)]
pub struct Tape {
    file: String,
    lines: Lines<BufReader<File>>,
    controls: Controls,
}

pub fn open(path: &Path, overrides: Option<&Path>) -> Result<(Start, Tape), Error> {
    let file = path.display().to_string();
    let reader = BufReader::new(File::open(path).map_err(|error| DataError::new(&file, error))?);
    let mut tape = Tape { file, lines: Lines::new(reader, LONGEST_LINE), controls: default() };
    let first = tape.next_line()?.unwrap_or_default();
    match tape.parse(&first).map(|Version { parapet_recording }| parapet_recording) {
        Ok(VERSION) => {}
        Ok(other) => {
            return Err(tape
                .fault(format!("is of version {other}, and this Parapet reads version {VERSION}"))
                .into());
        }
        Err(_) => return Err(DataError::new(&tape.file, "not a Parapet recording").into()),
    }
    let header: Header = tape.parse(&first)?;
    GameCommand::Settings(header.settings.clone()).check().map_err(|cause| tape.fault(cause))?;
    let mut files = assets::load(overrides)?;
    for (name, text) in header.tuning {
        files.insert(name, text.into_bytes());
    }
    if files.fingerprint() != header.fingerprint {
        eprintln!(
            "{} was made with other models or tuning, so it may play out differently.",
            tape.file
        );
    }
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

    fn fault(&self, cause: impl std::fmt::Display) -> DataError {
        DataError::new(format!("{}, line {}", self.file, self.lines.number), cause)
    }
}

pub fn replay_headless(start: Start, mut tape: Tape, options: &Options) -> Result<(), Error> {
    let mut game =
        Game::new(start, |app| options.trace.iter().try_for_each(|path| trace_to(app, path)))?;
    while let Some(frame) = tape.next_frame()? {
        game.world_mut().resource_mut::<EventLog>().take();
        game.run(frame);
    }
    Ok(write_line(&mut io::stdout(), &game.snapshot())?)
}
