//! The interface that is placed in the world: pins, icons, name tags, signs and wrist screens.

mod billboard;
mod goal_pins;
mod markers;
mod name_tags;
mod signs;
mod status_icons;
mod turn_hint;
mod wrist;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        goal_pins::plugin,
        signs::plugin,
        turn_hint::plugin,
        markers::plugin,
        status_icons::plugin,
        name_tags::plugin,
        wrist::plugin,
    ));
}
