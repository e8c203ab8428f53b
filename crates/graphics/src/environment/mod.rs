//! The level as it is drawn: the sky, lamps, signs, and the blocks with their baked light.

mod daylight;
mod lamp_map;
mod lamps;
mod light_bake;
mod material;
mod noise;
mod scenery;
mod signs;
mod sky;
mod sky_maps;
mod torches;

use bevy::prelude::*;
use parapet_core::data::TuningApp;
use parapet_scenery::{BakeTuning, Daylights, Finishes};

use crate::schedule::{Draw, EnvironmentSystems};

pub use daylight::CurrentDaylight;
pub use light_bake::LightBake;
pub use sky::SKY_RADIUS;

pub fn data(app: &mut App) {
    app.add_tuning::<BakeTuning>().add_tuning::<Daylights>().add_tuning::<Finishes>();
}

pub fn plugin(app: &mut App) {
    let in_order = (
        EnvironmentSystems::Sky,
        EnvironmentSystems::Scenery,
        EnvironmentSystems::Light,
        EnvironmentSystems::Cameras,
    )
        .chain();
    app.configure_sets(PostUpdate, in_order.in_set(Draw)).add_plugins((
        (data, noise::plugin, material::plugin, sky::plugin, sky_maps::plugin),
        (lamps::plugin, light_bake::plugin, scenery::plugin, signs::plugin, torches::plugin),
    ));
}
