//! Mouse and keyboard, as a source of the same controls that a headset gives. The keys work a
//! pair of hands, which handle guns through the same mechanism as a player's own.

mod bindings;
mod look;
mod planner;
mod plans;
mod puppet;
mod scene;
mod targets;
mod tuning;

use bevy::{input::InputSystems, prelude::*};
use parapet_core::{data::TuningApp, time::Clock};

pub use bindings::{Bindings, Intent};
pub use look::Look;
pub use puppet::Puppet;

/// Fills in the next frame's controls.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FlatInput;

pub fn plugin(app: &mut App) {
    app.add_tuning::<Bindings>()
        .add_tuning::<tuning::FlatTuning>()
        .init_resource::<Look>()
        .init_resource::<Puppet>()
        .add_systems(
            PreUpdate,
            (
                puppet::rest_for_new_body,
                look::look_and_move,
                look::reel_and_fly,
                targets::find_looked_at,
                targets::find_fallen,
                targets::find_console,
                bindings::name_buttons,
                plans::plan.run_if(|clock: Res<Clock>| !clock.is_paused()),
                puppet::move_hands,
            )
                .chain()
                .in_set(FlatInput)
                .after(InputSystems),
        );
}
