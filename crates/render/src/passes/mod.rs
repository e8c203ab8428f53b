//! The game's own render passes.

mod depth;
mod mask;
mod resample;
mod spectator;
mod upscale;

use bevy::prelude::*;

pub use spectator::{EyeCrop, SpectatorGraph};
pub use upscale::Upscaled;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        depth::plugin,
        mask::plugin,
        resample::plugin,
        spectator::plugin,
        upscale::plugin,
    ));
}
