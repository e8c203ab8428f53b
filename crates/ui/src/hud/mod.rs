//! The flat screen's HUD, and its hold on the mouse.

mod crosshair;
mod keyboard_only;
mod mouse_capture;
mod readout;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        mouse_capture::plugin,
        crosshair::plugin,
        readout::plugin,
        keyboard_only::plugin,
    ));
}
