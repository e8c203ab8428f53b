//! A level's text, and the line of it that is at fault.

use std::fmt::Display;

use bevy::prelude::*;
use parapet_core::{
    data::{DataError, Files, parse_ron, syntax::tokens},
    units::Xyz,
};
use serde::{Deserialize, Serialize};

/// A level's text, which is what recordings keep and servers send. As a resource, the present one's.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelSource {
    pub file: String,
    pub text: String,
}

impl LevelSource {
    /// For a level on disk it is the file's, with no folders.
    pub fn name(&self) -> &str {
        let in_assets =
            self.file.strip_prefix("levels/").and_then(|file| file.strip_suffix(".ron"));
        in_assets.or(self.file.rsplit(['/', '\\']).next()).unwrap_or_default()
    }

    /// For others, who have no need of the folders on this machine.
    pub fn without_folders(&self) -> Self {
        let last = self.file.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_asset = self.file.strip_prefix("levels/") == Some(last);
        Self { file: if is_asset { &self.file } else { last }.into(), text: self.text.clone() }
    }

    /// Part of a level that a mod has laid over a built-in one is in each of two files.
    pub fn locate(&self, files: &Files, error: DataError) -> DataError {
        let is_asset = files.whole_text(&self.file).is_ok_and(|text| text == self.text);
        if is_asset && error.file() == self.file { files.locate(&self.file, error) } else { error }
    }

    pub(crate) fn fault(&self, field: &str, cause: impl Display) -> DataError {
        DataError::in_field(&self.file, &self.text, field, cause)
    }

    /// On the line that has this name in quotes.
    pub(crate) fn fault_naming(&self, field: &str, name: &str, cause: impl Display) -> DataError {
        self.fault(field, cause).at_words(&self.text, &format!("\"{name}\""))
    }

    /// At the first place in that field, or after it, that has this point.
    pub fn fault_at(&self, field: &str, point: Vec3, cause: &str) -> DataError {
        let mut after_key = tokens(&self.text).skip_while(|token| token.text != field);
        let written = after_key.find_map(|token| {
            let rest = (token.text == "Xyz").then(|| &self.text[token.start..])?;
            let written = rest.split_inclusive(')').next()?;
            let is_point = parse_ron("", written).is_ok_and(|Xyz(at)| at == point);
            is_point.then_some(token.start..token.start + written.len())
        });
        let fault = self.fault(field, format!("{cause}, {point}"));
        written.into_iter().fold(fault, |fault, span| fault.at(&self.text, span))
    }
}
