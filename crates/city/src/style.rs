//! The types of `tuning/city.ron`, which explains each field.

use parapet_core::{
    data::{DataError, Files},
    units::*,
};
use serde::Deserialize;

use crate::{kit::Kit, scenery::Surface};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CityStyle {
    pub footprint: (Metres, Metres),
    pub facades: Vec<Surface>,
    pub parks: Fraction,
    pub trees: u8,
    pub twins: Fraction,
    pub setbacks: Fraction,
    pub tier_width: (Fraction, Fraction),
    pub tier_height: (Metres, Metres),
    pub ornaments: Vec<String>,
    pub ornamented: Fraction,
    pub plant: Vec<String>,
    pub plant_cell: Metres,
    pub plant_density: Fraction,
    pub cranes: Fraction,
    pub masts: Fraction,
    pub billboards: Fraction,
    pub slogans: Vec<String>,
    pub bridges: Fraction,
    pub skyline: Skyline,
    pub traffic: TrafficStyle,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skyline {
    pub depth: u8,
    pub density: Fraction,
    pub rise: Metres,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrafficStyle {
    pub one_way_every: std::num::NonZeroU8,
    pub lane_offset: Metres,
    pub clearance: Metres,
    pub spacing: Metres,
    pub cruise: (MetresPerSecond, MetresPerSecond),
    pub cornering: MetresPerSecond,
    pub acceleration: MetresPerSecondSquared,
    pub braking: MetresPerSecondSquared,
}

impl CityStyle {
    pub fn load(files: &Files, kit: &Kit) -> Result<Self, DataError> {
        const PATH: &str = "tuning/city.ron";
        let style: Self = files.ron(PATH)?;
        for (field, parts) in [("plant", &style.plant), ("ornaments", &style.ornaments)] {
            if let Some(part) = parts.iter().find(|part| !kit.contains_key(*part)) {
                let cause = format!("there is no part named `{part}`");
                return Err(files.fault(PATH, field, cause));
            }
        }
        Ok(style)
    }
}
