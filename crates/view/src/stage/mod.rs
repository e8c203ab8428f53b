//! The place and how it is seen: cameras, sky, lamps, and the level's blocks with their light.

mod cameras;
mod lamps;
mod levels_of_detail;
mod lighting;
mod noise;
mod paint;
mod quality;
mod resolution;
mod scenery;
mod signs;
mod sky;

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_city::Weather;
use parapet_core::data::TuningApp;
use parapet_scenery::{BakeTuning, Daylight, Daylights, Finishes};

use crate::Draw;

pub use cameras::{FollowHead, WindowCamera};
pub use lighting::Baking;
pub use paint::{CHART, PLACE};
pub use quality::Quality;

pub fn data(app: &mut App) {
    app.add_tuning::<BakeTuning>()
        .add_tuning::<Daylights>()
        .add_tuning::<Finishes>()
        .add_tuning::<quality::Presets>();
}

pub fn plugin(app: &mut App) {
    let in_order = (Build::Sky, Build::Scenery, Build::Light, Build::Cameras).chain();
    app.configure_sets(PostUpdate, in_order.in_set(Draw)).add_plugins((
        (data, noise::plugin, paint::plugin, quality::plugin, sky::plugin),
        (cameras::plugin, lamps::plugin, lighting::plugin, resolution::plugin),
        (levels_of_detail::plugin, scenery::plugin, signs::plugin),
    ));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Build {
    Sky,
    Scenery,
    Light,
    Cameras,
}

/// The light of this level's weather.
#[derive(SystemParam)]
pub struct Today<'w> {
    weather: Res<'w, Weather>,
    daylights: Res<'w, Daylights>,
}

impl std::ops::Deref for Today<'_> {
    type Target = Daylight;

    fn deref(&self) -> &Daylight {
        &self.daylights[*self.weather]
    }
}

fn colour(linear: Vec3) -> Color {
    Color::linear_rgb(linear.x, linear.y, linear.z)
}

/// The luminance that shows as full white.
fn full_white() -> f32 {
    bevy::camera::Exposure::default().exposure().recip()
}
