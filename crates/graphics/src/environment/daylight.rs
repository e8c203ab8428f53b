//! The present weather's light, and its conversion to Bevy's units.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::level::Weather;
use parapet_scenery::{Daylight, Daylights};

/// The light of this level's weather.
#[derive(SystemParam)]
pub struct CurrentDaylight<'w> {
    weather: Res<'w, Weather>,
    daylights: Res<'w, Daylights>,
}

impl std::ops::Deref for CurrentDaylight<'_> {
    type Target = Daylight;

    fn deref(&self) -> &Daylight {
        &self.daylights[*self.weather]
    }
}

pub fn colour(linear: Vec3) -> Color {
    Color::linear_rgb(linear.x, linear.y, linear.z)
}

/// The luminance that shows as full white.
pub fn full_white() -> f32 {
    bevy::camera::Exposure::default().exposure().recip()
}
