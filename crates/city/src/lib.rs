//! Levels: their file format, the city round them, its traffic, and going from one to another.
//! `docs/levels.md` describes them.

mod build;
mod district;
mod endless;
mod exit;
mod file;
mod inspect;
mod kit;
mod lamps;
mod level;
mod limits;
mod lookup;
mod obstacles;
mod random;
mod roads;
mod scenery;
mod security;
mod source;
mod spawn;
mod style;
mod surfaces;
mod traffic;

use bevy::prelude::*;
use parapet_core::{
    data::TuningApp,
    schedule::{CommandStage, CommandUpdate, PlayerUpdate, Stage, TakeOver, UnloadLevel},
};

pub use build::LevelBuild;
pub use endless::endless_level;
pub use exit::{Door, NextLevel};
pub use inspect::inspect;
pub use level::Level;
pub use roads::Roads;
pub use scenery::{Block, Ink, Shape, Sign, Surface, Trim};
pub use source::LevelSource;
pub use spawn::spawn_level;
pub use surfaces::Blocks;
pub use traffic::Traffic;

pub fn shared(app: &mut App) {
    app.add_tuning::<exit::ExitTuning>()
        .add_systems(UnloadLevel, exit::cancel_exit)
        .add_systems(TakeOver, exit::cancel_exit)
        .add_systems(CommandUpdate, spawn::add_fixtures.in_set(CommandStage::Level))
        .add_systems(
            PlayerUpdate,
            (
                exit::fade_out,
                exit::finish_build.run_if(resource_exists::<LevelBuild>),
                exit::count_at_doors,
            )
                .chain()
                .in_set(Stage::SyncLevelExit),
        );
}

pub fn player(app: &mut App) {
    app.add_systems(
        CommandUpdate,
        exit::request_level.after(spawn::add_fixtures).in_set(CommandStage::Level),
    )
    .add_systems(
        PlayerUpdate,
        (exit::announce_exit, traffic::step_traffic)
            .chain()
            .after(exit::count_at_doors)
            .in_set(Stage::SyncLevelExit),
    );
}

pub fn authority(app: &mut App) {
    app.add_systems(PlayerUpdate, exit::validate_exit.in_set(Stage::ValidateLevelExit));
}
