//! Levels: their file format, and putting one in the world.

mod level;
mod spawn;

use bevy::prelude::*;
use parapet_core::{Setup, SetupStage};

pub use level::{Level, LevelSource, Sign, Surface};
pub use spawn::{Block, spawn_level};

pub fn shared(app: &mut App) {
    app.add_systems(Setup, spawn::add_fixtures.in_set(SetupStage::Level));
}
