//! The place and how it is seen: cameras, weather, lamps and the level's blocks.

mod blocks;
mod cameras;
mod lamps;
mod rain;
mod sky;
mod weather;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((blocks::plugin, cameras::plugin, lamps::plugin, rain::plugin, sky::plugin));
}
