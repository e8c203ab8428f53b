//! What partners do for each other: point things out, and wait to be caught up with.

mod markers;
mod regroup;
mod tuning;

use bevy::prelude::*;
use parapet_core::{
    data::TuningApp,
    schedule::{CommandStage, CommandUpdate, PlayerUpdate, Stage},
};

pub use markers::Marker;

pub fn shared(app: &mut App) {
    app.add_tuning::<tuning::TeamTuning>();
}

pub fn player(app: &mut App) {
    app.add_systems(CommandUpdate, regroup::regroup.in_set(CommandStage::Team))
        .add_systems(PlayerUpdate, markers::point.in_set(Stage::Team))
        .add_systems(
            PlayerUpdate,
            (markers::place, markers::follow).chain().in_set(Stage::SyncMarkers),
        );
}

pub fn authority(app: &mut App) {
    app.add_systems(PlayerUpdate, markers::relay.in_set(Stage::RelayMarkers));
}
