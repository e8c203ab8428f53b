//! The light and air of each weather: the types of `look/weather.ron`, which explains each field.
//! Light is measured by how bright it makes a white wall on the screen, where 1 is full white.

use std::ops::Index;

use bevy::prelude::*;
use parapet_core::level::Weather;
use parapet_core::{tuning_file, units::*};
use serde::Deserialize;

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Daylights {
    noon: Daylight,
    dawn: Daylight,
    dusk: Daylight,
    rainy_night: Daylight,
}

tuning_file!(Daylights, "look/weather.ron");

impl Index<Weather> for Daylights {
    type Output = Daylight;

    fn index(&self, weather: Weather) -> &Daylight {
        match weather {
            Weather::Noon => &self.noon,
            Weather::Dawn => &self.dawn,
            Weather::Dusk => &self.dusk,
            Weather::RainyNight => &self.rainy_night,
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Daylight {
    zenith: Rgb,
    horizon: Rgb,
    depths: Rgb,
    halo: Rgb,
    to_sun: Xyz,
    pub sun: Light,
    pub from_above: Light,
    pub from_around: Light,
    pub from_below: Light,
    pub(crate) indoors: Light,
    pub lamps: Light,
    pub visibility: Metres,
    pub clouds: Fraction,
    pub cloud_colours: (Rgb, Rgb),
    pub lit_windows: Fraction,
    pub wetness: Fraction,
    pub is_dark: bool,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Light(Rgb, Factor);

impl Light {
    pub fn linear(self) -> Vec3 {
        self.0.linear() * self.1.0
    }
}

impl Daylight {
    pub fn to_sun(&self) -> Vec3 {
        self.to_sun.0.normalize_or(Vec3::Y)
    }

    /// What the eye sees each way, without clouds. Below the horizon it is the colour of the haze.
    pub fn sky(&self) -> impl Fn(Vec3) -> Vec3 + use<> {
        let [zenith, horizon, depths, halo] =
            [self.zenith, self.horizon, self.depths, self.halo].map(Rgb::linear);
        let to_sun = self.to_sun();
        move |way| {
            let depth = 1.0 - (1.0 - way.y.abs()).powi(5);
            let toward_sun = (0.5 + 0.5 * way.dot(to_sun)).powi(7);
            horizon
                .lerp(if way.y > 0.0 { zenith } else { depths }, depth)
                .lerp(halo, toward_sun * (1.0 - 0.75 * depth))
        }
    }

    /// What lights a wall from each way. It is paler than the sky, as the eye adapts to shade.
    pub(crate) fn skylight(&self) -> impl Fn(Vec3) -> Vec3 + use<> {
        let [above, around, below] =
            [self.from_above, self.from_around, self.from_below].map(Light::linear);
        move |way| around.lerp(if way.y > 0.0 { above } else { below }, way.y.abs())
    }
}
