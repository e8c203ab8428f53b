//! The place and how it is seen: cameras, sky and the level's blocks.

mod blocks;
mod cameras;
mod sky;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((blocks::plugin, cameras::plugin, sky::plugin));
}
