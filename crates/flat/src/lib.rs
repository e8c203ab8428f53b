//! Mouse and keyboard, as a source of the same controls that a headset gives. The keys work a
//! pair of hands, which handle guns through the same mechanism as a player's own.

mod bindings;
mod context;
mod gestures;
mod grasp;
mod mouse_look;
mod movement;
mod planner;
mod plans;
mod strokes;
mod targets;
mod tuning;
mod virtual_hands;

use bevy::{input::InputSystems, prelude::*};
use parapet_core::{data::TuningApp, time::Clock};

pub use bindings::{Bindings, Intent};
pub use mouse_look::MouseLook;
pub use virtual_hands::VirtualHands;

/// Fills in the next frame's controls.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FlatInput;

pub fn plugin(app: &mut App) {
    app.add_tuning::<Bindings>()
        .add_tuning::<tuning::FlatTuning>()
        .init_resource::<MouseLook>()
        .init_resource::<VirtualHands>()
        .add_systems(
            PreUpdate,
            (
                gestures::reset_for_new_player,
                movement::look_and_move,
                movement::reel_and_fly,
                targets::find_looked_at,
                targets::find_fallen,
                targets::find_console,
                bindings::name_buttons,
                (plans::plan, grasp::carry_on_grasp)
                    .chain()
                    .run_if(|clock: Res<Clock>| !clock.is_paused()),
                gestures::move_hands,
            )
                .chain()
                .in_set(FlatInput)
                .after(InputSystems),
        );
}
