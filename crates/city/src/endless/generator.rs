//! The state that the steps of generating an endless contract share.

use bevy::prelude::*;
use rand::{rngs::ChaCha8Rng, seq::IndexedRandom};

use super::tuning::EndlessTuning;

pub struct Generator {
    pub tuning: EndlessTuning,
    pub rng: ChaCha8Rng,
    pub lists: Entries,
}

/// The entries of each list in the file.
#[derive(Default)]
pub struct Entries {
    pub parts: Vec<String>,
    pub nodes: Vec<String>,
    pub lamps: Vec<String>,
    pub guns: Vec<String>,
    pub crates: Vec<String>,
    pub guards: Vec<String>,
    pub objectives: Vec<String>,
    pub checkpoints: Vec<String>,
}

pub fn pick(names: &[String], rng: &mut ChaCha8Rng) -> String {
    names.choose(rng).cloned().unwrap_or_default()
}
