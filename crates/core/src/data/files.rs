//! The game's assets, held in memory so that loading ends before the first frame.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use bevy::prelude::*;
use serde::de::DeserializeOwned;

use super::{
    error::DataError, overlay::Overlay, parse::parse_ron, summary::Summary, text::Decoded,
};

type Contents = BTreeMap<String, Arc<File>>;

struct File {
    bytes: Cow<'static, [u8]>,
    summary: OnceLock<Summary>,
}

/// Keyed by path within `assets/`, with forward slashes.
#[derive(Resource, Clone, Default)]
pub struct Files {
    present: Contents,
    built_in: Arc<Contents>,
}

impl Files {
    /// The folders whose RON can be replaced while the game runs.
    pub const RULES: [&str; 6] = ["guards/", "guns/", "kit/", "mechanisms/", "things/", "tuning/"];

    pub fn is_tuning(path: &str) -> bool {
        path.ends_with(".ron") && Self::RULES.iter().any(|folder| path.starts_with(folder))
    }

    /// A RON file is laid over the built-in one of its name, and needs only the fields that differ.
    pub fn insert(&mut self, path: impl Into<String>, bytes: impl Into<Cow<'static, [u8]>>) {
        let file = File { bytes: bytes.into(), summary: OnceLock::new() };
        self.present.insert(path.into(), Arc::new(file));
    }

    /// Makes the files as they now are the built-in ones.
    pub fn into_built_in(mut self) -> Self {
        let modded: Vec<_> = self.present.keys().filter(|path| self.is_laid_over(path)).collect();
        let whole = |path: &String| Some((path.clone(), self.whole_text(path).ok()?));
        for (path, text) in modded.into_iter().filter_map(whole).collect::<Vec<_>>() {
            self.insert(path, text.into_bytes());
        }
        Self { built_in: Arc::new(self.present.clone()), ..self }
    }

    /// With no mod.
    pub fn built_in(&self) -> Self {
        Self { present: Contents::clone(&self.built_in), built_in: self.built_in.clone() }
    }

    /// Whether the game comes with a file of that name.
    pub fn is_built_in(&self, path: &str) -> bool {
        self.built_in.contains_key(path)
    }

    /// Whether a mod has added or replaced it.
    pub fn is_modded(&self, path: &str) -> bool {
        self.present.get(path).map(Arc::as_ptr) != self.built_in.get(path).map(Arc::as_ptr)
    }

    fn is_laid_over(&self, path: &str) -> bool {
        path.ends_with(".ron") && self.is_built_in(path) && self.is_modded(path)
    }

    pub fn bytes(&self, path: &str) -> Result<&[u8], DataError> {
        let file = self.present.get(path);
        Ok(&file.ok_or_else(|| DataError::new(path, "no such asset"))?.bytes)
    }

    /// Worked out once, since doing so for every file would drop a frame.
    pub(super) fn cached_summary(&self, path: &str) -> Option<&OnceLock<Summary>> {
        Some(&self.present.get(path)?.summary)
    }

    pub fn sound(&self, path: &str) -> Result<&[u8], DataError> {
        let is_audio =
            path.starts_with("sounds/") && (path.ends_with(".wav") || path.ends_with(".ogg"));
        let bytes = self.bytes(path)?;
        is_audio
            .then_some(bytes)
            .ok_or_else(|| DataError::new(path, "not a WAV or Ogg file in sounds/"))
    }

    /// The same, for a sound that a RON file names. An error is shown in that file.
    pub fn sound_named_in(&self, file: &str, path: &str) -> Result<&[u8], DataError> {
        self.sound(path).map_err(|error| {
            DataError::new(file, error).at_words(&self.text(file).unwrap_or_default(), path)
        })
    }

    /// As it is written.
    pub fn text(&self, path: &str) -> Result<String, DataError> {
        Decoded::new(path, self.bytes(path)?)?.checked(path)
    }

    /// With the built-in file's fields where a mod leaves them out.
    pub fn whole_text(&self, path: &str) -> Result<String, DataError> {
        self.overlay(path).map_or_else(|| self.text(path), |overlay| Ok(overlay.text))
    }

    pub fn ron<T: DeserializeOwned>(&self, path: &str) -> Result<T, DataError> {
        parse_ron(path, &self.whole_text(path)?).map_err(|error| self.locate(path, error))
    }

    /// For a value that parses and is still wrong.
    pub fn fault(&self, path: &str, field: &str, cause: impl std::fmt::Display) -> DataError {
        let text = self.whole_text(path).unwrap_or_default();
        self.locate(path, DataError::in_field(path, &text, field, cause))
    }

    /// Moves an error in a whole text to the mod's file or the built-in one.
    pub fn locate(&self, path: &str, error: DataError) -> DataError {
        self.overlay(path).iter().fold(error, |error, overlay| overlay.locate(path, error))
    }

    fn overlay(&self, path: &str) -> Option<Overlay> {
        let built_in = &self.built_in.get(path).filter(|_| self.is_laid_over(path))?.bytes;
        Some(Overlay::new(path, self.text(path).ok()?, Decoded::new(path, built_in).ok()?.text))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.present.iter().map(|(path, file)| (&**path, &*file.bytes))
    }

    /// The names, without folder or extension, of a folder's RON files.
    pub fn names_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a str> {
        self.present.keys().filter_map(move |path| {
            let file = path.strip_prefix(folder)?.strip_prefix('/')?;
            file.strip_suffix(".ron")
        })
    }
}
