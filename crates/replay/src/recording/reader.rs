//! Reads recordings and clips.

use std::{collections::BTreeMap, fs::File, io::BufReader, path::Path};

use bevy::prelude::*;
use parapet_core::{
    data::{DataError, Files},
    frame::Frame,
    input::{Controls, GameCommand},
    timing::Hardware,
};
use parapet_storage::{
    LONGEST_LINE,
    lines::{self, Lines},
};
use serde::de::DeserializeOwned;

use super::format::{FrameLine, Header, Recorded, VERSION, Version, fingerprint};
use crate::keyframe::Keyframe;

/// A recording's frames, read as they are needed.
#[derive(Resource)]
pub struct RecordingReader {
    file: String,
    lines: Lines<BufReader<File>>,
    controls: Controls,
    pub is_clip: bool,
    pub hardware: Option<Hardware>,
    pub has_keyframes: bool,
    /// Whether this release has the models and rules that it was made with.
    pub is_of_this_game: bool,
    /// The one that came with the latest frame.
    pub keyframe: Option<Keyframe>,
    /// Their text, by their files.
    levels: BTreeMap<String, String>,
}

pub fn open_recording(
    path: &Path,
    overrides: Option<&Path>,
) -> Result<(Recorded, RecordingReader), DataError> {
    let (header, mut reader) = read_header(path)?;
    let mut files = parapet_assets::built_in();
    header.built_in.into_iter().for_each(|(name, text)| files.insert(name, text.into_bytes()));
    let mut files = files.into_built_in();
    parapet_assets::lay_over(&mut files, overrides)?;
    header.tuning.into_iter().for_each(|(name, text)| files.insert(name, text.into_bytes()));
    reader.has_keyframes = header.parapet_recording > 1;
    (reader.is_clip, reader.hardware) = (header.is_clip, header.hardware);
    reader.is_of_this_game = fingerprint(&files, &header.level) == header.fingerprint;
    if header.parapet_recording == 2 && path.is_file() {
        reader.levels = levels_in_keyframes(read_header(path)?.1);
    }
    let Header { seed, level, settings, .. } = header;
    Ok((Recorded { files, seed, level, settings }, reader))
}

/// The second version has a level only once play has arrived there.
fn levels_in_keyframes(mut reader: RecordingReader) -> BTreeMap<String, String> {
    let mut levels = BTreeMap::new();
    while let Ok(Some(_)) = reader.next_frame() {
        let level = reader.keyframe.take().and_then(|keyframe| keyframe.level);
        levels.extend(level.map(|(level, _)| (level.file, level.text)));
    }
    levels
}

fn read_header(path: &Path) -> Result<(Header, RecordingReader), DataError> {
    let file = path.display().to_string();
    let bytes = BufReader::new(File::open(path).map_err(|error| DataError::new(&file, error))?);
    let mut reader = RecordingReader {
        file,
        lines: Lines::new(bytes, LONGEST_LINE),
        controls: default(),
        is_clip: false,
        hardware: None,
        has_keyframes: false,
        is_of_this_game: true,
        keyframe: None,
        levels: default(),
    };
    let first = reader.next_line()?.unwrap_or_default();
    match reader.parse(&first).map(|Version { parapet_recording }| parapet_recording) {
        Ok(1..=VERSION) => {}
        Ok(other) => {
            return Err(reader.fault(format!(
                "is of version {other}, and this Parapet reads up to version {VERSION}"
            )));
        }
        Err(_) => return Err(DataError::new(&reader.file, "not a Parapet recording")),
    }
    let header: Header = reader.parse(&first)?;
    GameCommand::Settings(header.settings.clone()).check().map_err(|cause| reader.fault(cause))?;
    Ok((header, reader))
}

impl RecordingReader {
    pub fn next_frame(&mut self) -> Result<Option<Frame>, DataError> {
        let Some(line) = self.next_line()? else {
            return Ok(None);
        };
        let entry: FrameLine = match self.parse(&line) {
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
        if entry.keyframe.as_ref().is_some_and(|keyframe| !keyframe.is_valid()) {
            return Err(self.fault("still: something in it has no possible place"));
        }
        self.keyframe = entry.keyframe;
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
