//! What partners do for each other: point things out, and wait to be caught up with.

mod markers;
mod regroup;
mod tuning;

use bevy::prelude::*;
use parapet_core::{Stage, Step, TuningApp};

pub use markers::Marker;
pub use regroup::Regroup;

pub fn shared(app: &mut App) {
    app.add_tuning::<tuning::TeamTuning>();
}

pub fn player(app: &mut App) {
    app.add_message::<Regroup>()
        .add_systems(Step, (markers::point, regroup::regroup).chain().in_set(Stage::Signal))
        .add_systems(Step, (markers::place, markers::follow).chain().in_set(Stage::SettleMarkers));
}

pub fn authority(app: &mut App) {
    app.add_systems(Step, markers::relay.in_set(Stage::Relay));
}
