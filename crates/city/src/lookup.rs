//! Finds a level's text, by name or by path, and reads its mission.

use std::path::Path;

use bevy::prelude::*;
use parapet_core::{
    data::{DataError, Files, parse_ron, read_text},
    mission::Mission,
};

use crate::{endless, file::LevelFile, source::LevelSource};

impl LevelSource {
    /// Finds a level by name, or else on disk by path.
    pub fn find(files: &Files, name_or_path: &str) -> Result<Self, DataError> {
        match !Self::exists(files, name_or_path) && Path::new(name_or_path).exists() {
            true => {
                Ok(Self { file: name_or_path.into(), text: read_text(Path::new(name_or_path))? })
            }
            false => Self::named(files, name_or_path),
        }
    }

    /// It never looks at the disk, since the name may be from another machine.
    pub fn named(files: &Files, name: &str) -> Result<Self, DataError> {
        Self::check_name(files, name)?;
        let file = format!("levels/{name}.ron");
        let text = match endless::seed_of_endless(name) {
            // A recording brings its own, since a later release may generate another.
            Some(seed) if files.bytes(&file).is_err() => endless::write(files, seed)?,
            _ => files.whole_text(&file)?,
        };
        Ok(Self { file, text })
    }

    pub(crate) fn check_name(files: &Files, name: &str) -> Result<(), DataError> {
        if Self::exists(files, name) {
            return Ok(());
        }
        let names = files.names_in("levels").collect::<Vec<_>>().join(", ");
        Err(DataError::new(
            name,
            format!("no such level or file. The levels are: {names}, endless"),
        ))
    }

    pub fn exists(files: &Files, name: &str) -> bool {
        endless::seed_of_endless(name).is_some()
            || files.names_in("levels").any(|known| known == name)
    }

    /// Read without building the level.
    pub fn mission(&self, files: &Files) -> Result<Option<Mission>, DataError> {
        let file = parse_ron::<LevelFile>(&self.file, &self.text);
        file.map(|file| file.mission).map_err(|error| self.locate(files, error))
    }
}
