//! What is drawn over the world on any device: captions, highlights, notices, the menu and fades.

mod captions;
mod highlight;
mod notices;
mod panel;
mod screen_fade;

use bevy::prelude::*;
use parapet_core::data::TuningApp;

pub use captions::Captions;
pub use notices::HeadsetStatus;

pub fn data(app: &mut App) {
    app.add_tuning::<captions::CaptionTable>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        data,
        captions::plugin,
        highlight::plugin,
        notices::plugin,
        panel::plugin,
        screen_fade::plugin,
    ));
}
