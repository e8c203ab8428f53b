//! The units of tuning. RON spells them out, as in `Metres(0.3)`, so a wrong unit or an absurd
//! value is refused on its own line.

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use crate::math::Pose;

pub trait Unit: Copy {
    fn value(self) -> f32;
}

macro_rules! units {
    ($($(#[$doc:meta])* $name:ident: $range:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
        pub struct $name(pub f32);

        impl Unit for $name {
            fn value(self) -> f32 {
                self.0
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                #[derive(Deserialize)]
                struct $name(f32);
                let value = $name::deserialize(input)?.0;
                if ($range).contains(&value) {
                    Ok(Self(value))
                } else {
                    Err(D::Error::custom(format!("{value} is outside {:?}", $range)))
                }
            }
        }
    )*};
}

units! {
    Metres: 0.0..=10_000.0;
    /// Metres above the world's zero.
    Altitude: -10_000.0..=10_000.0;
    Seconds: 0.0..=3600.0;
    Degrees: -360.0..=360.0;
    MetresPerSecond: 0.0..=1000.0;
    MetresPerSecondSquared: 0.0..=1000.0;
    DegreesPerSecond: 0.0..=100_000.0;
    PerMinute: 1.0..=6000.0;
    Hertz: 1.0..=1000.0;
    Kilograms: 0.001..=1000.0;
    /// Kilograms times metres a second.
    NewtonSeconds: 0.0..=100_000.0;
    /// A share of a whole.
    Fraction: 0.0..=1.0;
    /// A share of a swing to either side.
    Signed: -1.0..=1.0;
    /// A multiplier or an exponent.
    Factor: 0.0..=100.0;
    Heat: 0.0..=10_000.0;
    HeatPerSecond: 0.0..=100_000.0;
    HitPoints: 0.0..=100_000.0;
    Decibels: -80.0..=12.0;
}

impl Degrees {
    pub fn radians(self) -> f32 {
        self.0.to_radians()
    }
}

/// A colour in sRGB, written `Rgb(red, green, blue)` with each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgb(pub Vec3);

impl<'de> Deserialize<'de> for Rgb {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Rgb(f32, f32, f32);
        let Rgb(red, green, blue) = Rgb::deserialize(input)?;
        match [red, green, blue].into_iter().find(|share| !(0.0..=1.0).contains(share)) {
            Some(share) => Err(D::Error::custom(format!("{share} is outside 0.0..=1.0"))),
            None => Ok(Self(Vec3::new(red, green, blue))),
        }
    }
}

impl Rgb {
    pub fn linear(self) -> Vec3 {
        self.0.map(Srgba::gamma_function)
    }
}

/// A vector in metres, written `Xyz(right, up, back)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Xyz(pub Vec3);

impl Xyz {
    const LIMIT: f32 = 100_000.0;
}

impl<'de> Deserialize<'de> for Xyz {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Xyz(f32, f32, f32);
        let Xyz(x, y, z) = Xyz::deserialize(input)?;
        let vector = Vec3::new(x, y, z);
        if vector.abs().cmple(Vec3::splat(Self::LIMIT)).all() {
            Ok(Self(vector))
        } else {
            let limit = Self::LIMIT;
            Err(D::Error::custom(format!("{vector} is outside ±{limit}")))
        }
    }
}

/// A place, and a turn: yaw to the left, then pitch up, then roll.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    pub at: Xyz,
    #[serde(default)]
    pub yaw: Degrees,
    #[serde(default)]
    pub pitch: Degrees,
    #[serde(default)]
    pub roll: Degrees,
}

impl From<Spot> for Pose {
    fn from(Spot { at, yaw, pitch, roll }: Spot) -> Self {
        let rot = Quat::from_euler(EulerRot::YXZ, yaw.radians(), pitch.radians(), roll.radians());
        Self::new(at.0, rot)
    }
}
