//! The interface, on the flat screen and in the world: the HUD, the menu's panel, notices,
//! captions, pins, wrist screens, the debug view and the replay viewer's controls. Like
//! `parapet_graphics`, which it draws with, it never adds a component to a gameplay entity.

mod debug_view;
mod frame_meter;
mod gauges;
mod hud;
mod label;
mod over_walls;
mod overlay;
mod replay_viewer;
mod text_box;
mod world;

use bevy::prelude::*;

pub use frame_meter::FrameMeter;
pub use overlay::{Captions, HeadsetStatus};
pub use replay_viewer::replay_viewer;

/// The data alone, so that it can be checked with no window.
pub fn data(app: &mut App) {
    app.add_plugins(overlay::data);
}

/// Needs [`parapet_graphics::GraphicsPlugin`].
pub fn plugin(app: &mut App) {
    app.add_plugins((
        label::plugin,
        over_walls::plugin,
        frame_meter::plugin,
        world::plugin,
        overlay::plugin,
        hud::plugin,
        debug_view::plugin,
    ))
    .add_systems(Update, text_box::scale_text);
}
