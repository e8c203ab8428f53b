//! Builds a level on another thread, since that takes several frames' time.

use std::{
    panic,
    thread::{self, JoinHandle},
};

use bevy::prelude::*;
use parapet_core::data::{DataError, Files};

use crate::{level::Level, source::LevelSource};

/// As a resource, the level that the authority is fading out for.
#[derive(Resource)]
pub struct LevelBuild(JoinHandle<Result<Level, DataError>>);

impl LevelBuild {
    pub fn start(
        files: &Files,
        source: impl FnOnce(&Files) -> Result<LevelSource, DataError> + Send + 'static,
    ) -> Self {
        let files = files.clone();
        Self(thread::spawn(move || source(&files)?.parse(&files)))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    /// It waits, if it must.
    pub fn finish(self) -> Result<Level, DataError> {
        self.0.join().unwrap_or_else(|fault| panic::resume_unwind(fault))
    }
}
