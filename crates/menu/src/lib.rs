//! A panel in the world, worked by pointing or touching. Whoever has something to offer shows a
//! [`Page`] on it, and reads what was [`Pressed`].

pub mod layout;
mod opening;
mod panel;
mod pause;
mod pressing;
mod tuning;

use bevy::prelude::*;
use parapet_core::{
    courier::Courier,
    data::TuningApp,
    schedule::{InputStage, InputUpdate},
};

pub use panel::{Aim, Button, Page, Panel, Pressed, ScriptClipboard};

pub fn player(app: &mut App) {
    app.add_tuning::<tuning::MenuTuning>()
        .init_resource::<Panel>()
        .register_required_components::<Courier, pause::LatchedAction>()
        .add_message::<Pressed>()
        .add_systems(
            InputUpdate,
            (
                opening::hang_on_board,
                opening::open_or_close,
                opening::place,
                pressing::point_and_press,
                pause::pause,
                pause::hold_still,
            )
                .chain()
                .in_set(InputStage::Menu),
        );
}
