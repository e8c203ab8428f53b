//! Finds a level's text, and the line of it that is at fault.

use std::{fmt::Display, path::Path};

use bevy::prelude::*;
use parapet_core::{DataError, Files, Mission, parse_ron, read_text, units::Xyz};
use serde::{Deserialize, Serialize};

use crate::{endless, file::LevelFile};

/// A level's text, which is what recordings keep and servers send. As a resource, the present one's.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelSource {
    pub file: String,
    pub text: String,
}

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
        if !Self::exists(files, name) {
            let names = files.names_in("levels").collect::<Vec<_>>().join(", ");
            return Err(DataError::new(
                name,
                format!("no such level or file. The levels are: {names}, endless"),
            ));
        }
        let file = format!("levels/{name}.ron");
        let text = match endless::seed_of_endless(name) {
            Some(seed) => endless::write(files, seed)?,
            None => files.text(&file)?,
        };
        Ok(Self { file, text })
    }

    pub fn exists(files: &Files, name: &str) -> bool {
        endless::seed_of_endless(name).is_some()
            || files.names_in("levels").any(|known| known == name)
    }

    /// For a level on disk it is the file's, with no folders.
    pub fn name(&self) -> &str {
        let in_assets =
            self.file.strip_prefix("levels/").and_then(|file| file.strip_suffix(".ron"));
        in_assets.or(self.file.rsplit(['/', '\\']).next()).unwrap_or_default()
    }

    /// Friends have no need of the folders on this machine.
    pub fn file_without_folders(&self) -> String {
        if self.file.starts_with("levels/") { self.file.clone() } else { self.name().into() }
    }

    /// Read without building the level.
    pub fn mission(&self) -> Result<Option<Mission>, DataError> {
        Ok(parse_ron::<LevelFile>(&self.file, &self.text)?.mission)
    }

    pub(crate) fn fault(&self, field: &str, cause: impl Display) -> DataError {
        DataError::in_field(&self.file, &self.text, field, cause)
    }

    /// On the line that has this name in quotes.
    pub(crate) fn fault_naming(&self, field: &str, name: &str, cause: impl Display) -> DataError {
        self.fault(field, cause).on_line_with(&self.text, &format!("\"{name}\""))
    }

    /// On the first line of that field, or after it, that has this point.
    pub fn fault_at(&self, field: &str, point: Vec3, cause: &str) -> DataError {
        let has_point = |line: &&str| {
            line.match_indices("Xyz(").any(|(start, _)| {
                let written = line[start..].split_inclusive(')').next().unwrap_or_default();
                parse_ron("", written).is_ok_and(|Xyz(at)| at == point)
            })
        };
        let key = format!("{field}:");
        let line = self.text.lines().skip_while(|line| !line.contains(&key)).find(has_point);
        self.fault(field, format!("{cause}, {point}"))
            .on_line_with(&self.text, line.unwrap_or(&key))
    }
}
