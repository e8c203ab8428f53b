//! What moves a courier: their controls and commands, and the corrections made to them.

mod command;
mod controls;
mod names;
mod state;
mod toggles;
mod tracking;

pub use command::{GameCommand, GameCommands};
pub use controls::{Action, Controls, Device, HandControls};
pub use names::{ButtonNames, Verb};
pub use state::Input;
pub(crate) use state::copy_controls;
pub(crate) use toggles::Toggles;
pub use tracking::{Track, Tracking};

use bevy::prelude::*;

use crate::{
    data::TuningApp,
    schedule::{InputStage, InputUpdate, PlayerUpdate, Stage},
    settings::ThumbNames,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_tuning::<tracking::TrackingTuning>()
        .init_resource::<GameCommands>()
        .init_resource::<ButtonNames>()
        .init_resource::<ThumbNames>()
        .add_systems(InputUpdate, tracking::filter_tracking.in_set(InputStage::Tracking))
        .add_systems(InputUpdate, toggles::hold_toggles.in_set(InputStage::Toggles))
        .add_systems(PlayerUpdate, state::store_input.in_set(Stage::StoreInput));
}
