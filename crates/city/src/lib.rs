//! Levels: their file format, the city round them, its traffic, and going from one to another.
//! `docs/levels.md` describes them.

mod district;
mod endless;
mod file;
mod inspect;
mod kit;
mod level;
mod obstacles;
mod roads;
mod scenery;
mod source;
mod spawn;
mod style;
mod traffic;
mod travel;

use bevy::prelude::*;
use parapet_core::{Setup, SetupStage, Stage, Step, TuningApp};

pub use endless::endless_level;
pub use file::Weather;
pub use inspect::inspect;
pub use level::Level;
pub use roads::Roads;
pub use scenery::{Block, Ink, Lamp, Shape, Sign, Surface, Trim};
pub use source::LevelSource;
pub use spawn::spawn_level;
pub use traffic::Traffic;
pub use travel::{Destination, Door};

pub fn shared(app: &mut App) {
    app.add_tuning::<travel::TravelTuning>()
        .add_systems(Setup, spawn::add_fixtures.in_set(SetupStage::Level))
        .add_systems(
            Step,
            (travel::fade_out, travel::count_at_doors).chain().in_set(Stage::SettleDeparture),
        );
}

pub fn player(app: &mut App) {
    app.add_systems(
        Setup,
        travel::obey_travel.after(spawn::add_fixtures).in_set(SetupStage::Level),
    )
    .add_systems(
        Step,
        (travel::tell_of_departure, traffic::keep_up)
            .chain()
            .after(travel::count_at_doors)
            .in_set(Stage::SettleDeparture),
    );
}

pub fn authority(app: &mut App) {
    app.add_systems(Step, travel::judge_travel.in_set(Stage::Depart));
}
