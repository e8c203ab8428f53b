//! The light and air of each weather.

use bevy::prelude::*;
use parapet_city::Weather;

pub struct Look {
    pub zenith: Color,
    pub horizon: Color,
    /// The sky round the sun.
    pub glow: Color,
    pub to_sun: Vec3,
    /// With its lux.
    pub sun: (Color, f32),
    /// From above, around and below, and how strong.
    pub ambient: ([Color; 3], f32),
    /// For each metre.
    pub haze: f32,
    /// The share of windows that are lit.
    pub lit_windows: f32,
    pub has_lamps: bool,
}

pub fn look_of(weather: Weather) -> Look {
    let rgb = Color::srgb;
    match weather {
        Weather::Noon => Look {
            zenith: rgb(0.13, 0.42, 0.95),
            horizon: rgb(0.84, 0.93, 1.0),
            glow: rgb(0.84, 0.93, 1.0),
            to_sun: Vec3::new(0.55, 0.7, 0.45),
            sun: (rgb(1.0, 0.94, 0.84), 4200.0),
            ambient: ([rgb(0.55, 0.72, 1.0), rgb(0.78, 0.87, 1.0), rgb(0.9, 0.87, 0.84)], 800.0),
            haze: 0.0028,
            lit_windows: 0.0,
            has_lamps: false,
        },
        Weather::Dawn => Look {
            zenith: rgb(0.24, 0.45, 0.85),
            horizon: rgb(0.95, 0.85, 0.82),
            glow: rgb(1.0, 0.8, 0.5),
            to_sun: Vec3::new(0.88, 0.27, 0.35),
            sun: (rgb(1.0, 0.78, 0.55), 4000.0),
            ambient: ([rgb(0.6, 0.72, 1.0), rgb(0.78, 0.8, 0.98), rgb(0.9, 0.8, 0.76)], 720.0),
            haze: 0.0028,
            lit_windows: 0.04,
            has_lamps: false,
        },
        Weather::Dusk => Look {
            zenith: rgb(0.13, 0.16, 0.45),
            horizon: rgb(0.78, 0.53, 0.55),
            glow: rgb(1.0, 0.58, 0.25),
            to_sun: Vec3::new(-0.85, 0.16, -0.5),
            sun: (rgb(1.0, 0.56, 0.3), 3200.0),
            ambient: ([rgb(0.55, 0.58, 0.95), rgb(0.72, 0.62, 0.85), rgb(0.7, 0.55, 0.55)], 620.0),
            haze: 0.0022,
            lit_windows: 0.2,
            has_lamps: true,
        },
        Weather::RainyNight => Look {
            zenith: rgb(0.02, 0.035, 0.08),
            horizon: rgb(0.11, 0.18, 0.26),
            glow: rgb(0.16, 0.24, 0.34),
            to_sun: Vec3::new(-0.4, 0.75, 0.5),
            sun: (rgb(0.6, 0.75, 1.0), 220.0),
            ambient: ([rgb(0.5, 0.68, 1.0), rgb(0.5, 0.72, 0.9), rgb(0.62, 0.62, 0.75)], 170.0),
            haze: 0.005,
            lit_windows: 0.3,
            has_lamps: true,
        },
    }
}
