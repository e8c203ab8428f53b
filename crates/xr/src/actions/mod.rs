//! Reads the controllers and makes them vibrate, through OpenXR actions.

mod haptics;
mod input;
mod set;

use bevy::prelude::*;
use bevy_mod_openxr::resources::OxrFrameState;

use crate::link::HeadsetLink;

pub use set::Actions;

/// Fills in the next frame's controls, while the headset is in use.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeadsetInput;

pub fn plugin(app: &mut App) {
    let is_in_use = |link: Res<HeadsetLink>| link.is_in_use();
    let is_running = || resource_exists::<OxrFrameState>;
    let read = (input::read_input, input::name_buttons).chain().run_if(is_running());
    app.add_systems(
        PreUpdate,
        (read, input::report_absence).chain().run_if(is_in_use).in_set(HeadsetInput),
    )
    .add_systems(PostUpdate, haptics::play_pulses.run_if(is_in_use.and_then(is_running())));
}
