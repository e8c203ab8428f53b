//! The game's assets, held in memory so that loading ends before the first frame.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::{DataError, data::decode, parse_ron};

/// Keyed by path within `assets/`, with forward slashes.
#[derive(Resource, Clone, Default)]
pub struct Files(BTreeMap<String, Arc<Cow<'static, [u8]>>>);

impl Files {
    /// The folders whose RON decides how the game plays.
    pub const RULES: [&str; 4] = ["guards/", "guns/", "kit/", "tuning/"];

    pub fn insert(&mut self, path: impl Into<String>, bytes: impl Into<Cow<'static, [u8]>>) {
        self.0.insert(path.into(), Arc::new(bytes.into()));
    }

    pub fn bytes(&self, path: &str) -> Result<&[u8], DataError> {
        let bytes = self.0.get(path);
        Ok(bytes.ok_or_else(|| DataError::new(path, "no such asset"))?)
    }

    pub fn sound(&self, path: &str) -> Result<&[u8], DataError> {
        let is_sound =
            path.starts_with("sounds/") && (path.ends_with(".wav") || path.ends_with(".ogg"));
        let bytes = self.bytes(path)?;
        is_sound
            .then_some(bytes)
            .ok_or_else(|| DataError::new(path, "not a WAV or Ogg file in sounds/"))
    }

    pub fn text(&self, path: &str) -> Result<String, DataError> {
        decode(path, self.bytes(path)?)
    }

    pub fn ron<T: DeserializeOwned>(&self, path: &str) -> Result<T, DataError> {
        parse_ron(path, &self.text(path)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, bytes)| (&**path, &***bytes))
    }

    /// The names, without folder or extension, of a folder's RON files.
    pub fn names_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.keys().filter_map(move |path| {
            let file = path.strip_prefix(folder)?.strip_prefix('/')?;
            file.strip_suffix(".ron")
        })
    }

    /// A digest of the files that decide how the game plays. Two machines that disagree on it
    /// cannot play together. Spacing and line ends do not count.
    pub fn fingerprint(&self) -> u64 {
        let mut digest = Sha256::new();
        for (path, bytes) in self.iter() {
            if path.starts_with("models/") {
                digest.update(bytes);
            } else if Self::RULES.iter().any(|it| path.starts_with(it)) {
                digest.update(path);
                for word in self.text(path).unwrap_or_default().split_whitespace() {
                    digest.update(word);
                }
            }
        }
        let digest = digest.finalize();
        u64::from_le_bytes(std::array::from_fn(|index| digest[index]))
    }
}
