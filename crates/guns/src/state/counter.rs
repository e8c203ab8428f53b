//! What the ammunition counter on a gun reads.

use bevy::prelude::*;
use serde::Serialize;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Counter {
    /// In the seated magazine and the chamber.
    pub rounds: u32,
    pub level: AmmoLevel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AmmoLevel {
    Normal,
    Low,
    #[default]
    Empty,
}
