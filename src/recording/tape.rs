//! Reads recordings and clips.

use std::{collections::BTreeMap, fs::File, io::BufReader, path::Path};

use bevy::prelude::*;
use parapet_core::{Controls, DataError, Files, Frame, GameCommand};
use parapet_film::Still;
use serde::de::DeserializeOwned;

use super::format::{Entry, Header, LONGEST_LINE, VERSION, Version, fingerprint};
use crate::{
    Error, Start, assets,
    game::Role,
    lines::{self, Lines},
};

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
    /// Their text, by their files.
    levels: BTreeMap<String, String>,
}

pub fn open(path: &Path, overrides: Option<&Path>) -> Result<(Start, Tape), Error> {
    let (header, mut tape) = read_header(path)?;
    let mut files = assets::built_in();
    header.built_in.into_iter().for_each(|(name, text)| files.insert(name, text.into_bytes()));
    let mut files = files.into_built_in();
    assets::lay_over(&mut files, overrides)?;
    header.tuning.into_iter().for_each(|(name, text)| files.insert(name, text.into_bytes()));
    tape.has_stills = header.parapet_recording > 1;
    tape.is_clip = header.is_clip;
    tape.is_of_this_game = fingerprint(&files, &header.level) == header.fingerprint;
    if header.parapet_recording == 2 && path.is_file() {
        tape.levels = levels_in_stills(read_header(path)?.1);
    }
    let Header { seed, level, settings, .. } = header;
    Ok((Start { files, seed, level, settings, difficulty: None, role: Role::Solo }, tape))
}

/// The second version has a level only once play has arrived there.
fn levels_in_stills(mut tape: Tape) -> BTreeMap<String, String> {
    let mut levels = BTreeMap::new();
    while let Ok(Some(_)) = tape.next_frame() {
        let level = tape.still.take().and_then(|still| still.level);
        levels.extend(level.map(|(level, _)| (level.file, level.text)));
    }
    levels
}

fn read_header(path: &Path) -> Result<(Header, Tape), Error> {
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
        levels: default(),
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
    Ok((header, tape))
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
        self.levels.extend(entry.levels.into_iter().map(|level| (level.file, level.text)));
        Ok(Some(Frame {
            duration: entry.seconds,
            controls: self.controls.clone(),
            commands: entry.commands,
        }))
    }

    /// Gives the game the levels that have come with the frames so far, in place of its own.
    pub fn hand_over_levels(&mut self, files: &mut Files) {
        for (file, text) in std::mem::take(&mut self.levels) {
            if file.starts_with("levels/") {
                files.insert(file, text.into_bytes());
            }
        }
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
