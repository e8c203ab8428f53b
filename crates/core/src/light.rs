//! How much light falls on a place, worked out with no renderer. `docs/stealth.md` has the rules.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::Deserialize;

use crate::{
    curve::Curve, level::Weather, math::Pose, physics::Solids, security::Power, tuning_file,
    units::*,
};

/// Its pose is its bulb's.
#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct Lamp {
    /// Its place among the level's lamps.
    pub index: u16,
    /// Where its light comes from, which is clear of its fitting.
    pub at: Vec3,
    pub range: f32,
}

impl Lamp {
    /// In one level.
    pub const MOST: usize = 256;

    /// The share of its light that reaches a point, with nothing between. The picture is lit by the
    /// same rule, and `scenery.wgsl` repeats it.
    pub fn strength_at(&self, point: Vec3) -> f32 {
        let (way, distance) = (self.at - point).normalize_and_length();
        let far = (distance / self.range).min(1.0).powi(2);
        // Lamps are hooded, so they light a ceiling less than a floor.
        let hood = (0.65 + way.y).clamp(0.25, 1.0);
        hood * (1.0 - far * far).powi(2) / (1.0 + 14.0 * far)
    }
}

/// A guard's. It shines along its pose's −Z.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Torch {
    pub pose: Pose,
    /// Seconds for which it stays lit, unless its guard meets more darkness.
    pub lit_for: f32,
}

impl Torch {
    pub fn is_lit(&self) -> bool {
        self.lit_for > 0.0
    }
}

/// How well a player is lit.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Exposure {
    /// 0 in the dark, to 1.
    pub light: f32,
    /// Most of that is a torch's.
    pub is_torchlit: bool,
    /// A loud shot has just been fired there.
    pub is_in_flash: bool,
}

impl Default for Exposure {
    fn default() -> Self {
        Self { light: 1.0, is_torchlit: false, is_in_flash: false }
    }
}

tuning_file!(LightTuning, "tuning/light.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LightTuning {
    noon: Sky,
    dawn: Sky,
    dusk: Sky,
    rainy_night: Sky,
    sky_rays: Vec<Xyz>,
    sky_beyond: Metres,
    lamp_ceiling: Metres,
    level_by_brightness: Curve<Factor, Fraction>,
    pub measured_every: Seconds,
    pub flash: FlashTuning,
    pub torch: TorchTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlashTuning {
    pub louder_than: Metres,
    pub lasts: Seconds,
    pub within: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sky {
    to_sun: Xyz,
    sun: Factor,
    sky: Factor,
    least: Factor,
    lamps: Factor,
    is_dark: bool,
    rains: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TorchTuning {
    pub range: Metres,
    pub cone: Degrees,
    pub brightness: Factor,
    pub worn: Spot,
    pub lit_below: Fraction,
    pub looks_ahead: Metres,
    pub checked_every: Seconds,
    pub stays_lit: Seconds,
}

impl TorchTuning {
    /// With nothing between. `scenery.wgsl` repeats this.
    fn brightness_at(&self, torch: Pose, point: Vec3) -> f32 {
        let (way, distance) = (point - torch.pos).normalize_and_length();
        let far = (distance / self.range.0).min(1.0).powi(2);
        let edge = (self.cone.radians() / 2.0).cos();
        let beam = (2.0 * (way.dot(torch.forward()) - edge) / (1.0 - edge)).clamp(0.0, 1.0);
        let brightness = self.brightness.0 * beam * beam * (1.0 - far * far) / (1.0 + 3.0 * far);
        if brightness.is_finite() { brightness } else { 0.0 }
    }
}

/// The light of the sky and the lamps.
#[derive(SystemParam)]
pub struct Lighting<'w, 's> {
    pub tuning: Res<'w, LightTuning>,
    weather: Res<'w, Weather>,
    pub solids: Solids<'w, 's>,
    lamps: Query<'w, 's, (&'static Lamp, &'static Power)>,
}

impl Lighting<'_, '_> {
    fn sky(&self) -> &Sky {
        match *self.weather {
            Weather::Noon => &self.tuning.noon,
            Weather::Dawn => &self.tuning.dawn,
            Weather::Dusk => &self.tuning.dusk,
            Weather::RainyNight => &self.tuning.rainy_night,
        }
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.solids.opaque_ray(from, to - from).is_none()
    }

    pub fn is_in_rain(&self, point: Vec3) -> bool {
        self.sky().rains && self.solids.ray(point, Vec3::Y * self.tuning.sky_beyond.0).is_none()
    }

    /// 1 would make a white wall full white. It stops counting once there is `enough`.
    pub fn brightness(&self, point: Vec3, enough: f32) -> f32 {
        let (sky, rays) = (self.sky(), &self.tuning.sky_rays);
        let sees = |way: Xyz| {
            self.is_clear(point, point + way.0.normalize_or_zero() * self.tuning.sky_beyond.0)
        };
        let daylight = [(sky.to_sun, sky.sun.0)]
            .into_iter()
            .chain(rays.iter().map(|&way| (way, sky.sky.0 / rays.len() as f32)));
        let mut sum = sky.least.0;
        for (way, share) in daylight {
            if sum < enough && sees(way) {
                sum += share;
            }
        }
        let lit = self.lamps.iter().filter(|(_, power)| power.is_on);
        for (lamp, _) in lit.filter(|(lamp, _)| lamp.at.distance(point) < lamp.range) {
            let is_indoors =
                || !self.is_clear(lamp.at, lamp.at + Vec3::Y * self.tuning.lamp_ceiling.0);
            if sum < enough && self.is_clear(point, lamp.at) && (sky.is_dark || is_indoors()) {
                sum += sky.lamps.0 * lamp.strength_at(point);
            }
        }
        sum
    }

    pub fn exposure<'a>(
        &self,
        point: Vec3,
        torches: impl IntoIterator<Item = &'a Torch>,
    ) -> Exposure {
        let levels = &self.tuning.level_by_brightness;
        let steady = self.brightness(point, levels.end());
        let beams = torches.into_iter().filter(|it| it.is_lit()).map(|torch| {
            let brightness = self.tuning.torch.brightness_at(torch.pose, point);
            if brightness > 0.0 && self.is_clear(torch.pose.pos, point) { brightness } else { 0.0 }
        });
        let beam = beams.fold(0.0, f32::max);
        Exposure { light: levels.at(steady + beam), is_torchlit: beam > steady, is_in_flash: false }
    }
}
