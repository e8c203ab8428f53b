//! The grid of lots, as a level file's `city` describes it.

use bevy::prelude::*;
use parapet_core::{data::DataError, units::Altitude};
use serde::Deserialize;

use crate::{limits::check_limits, source::LevelSource};

/// Metres from the middle of one lot to the next, and across one. Level files count on them.
pub const PITCH: f32 = 56.0;
pub const LOT: f32 = 42.0;

const MOST_LOTS: usize = 1024;
const MOST_AREAS: usize = 256;

pub type Lot = (i16, i16);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CityEntry {
    pub seed: u64,
    pub street: Altitude,
    pub(super) lots: (Lot, Lot),
    pub(super) roofs: (Altitude, Altitude),
    #[serde(default)]
    pub(super) clear: Vec<(Lot, Lot)>,
    #[serde(default)]
    pub(super) low: Vec<((Lot, Lot), Altitude)>,
    #[serde(default)]
    pub cars: usize,
}

impl CityEntry {
    pub fn validate(&self, source: &LevelSource) -> Result<(), DataError> {
        let lots = (area(self.lots).size() + 1).as_u64vec2().element_product() as usize;
        check_limits(
            source,
            &[
                ("lots", lots, MOST_LOTS, "lots"),
                ("clear", self.clear.len(), MOST_AREAS, "areas"),
                ("low", self.low.len(), MOST_AREAS, "areas"),
            ],
        )?;
        let is_rising = self.street.0 < self.roofs.0.0 && self.roofs.0.0 <= self.roofs.1.0;
        is_rising
            .then_some(())
            .ok_or_else(|| source.fault("roofs", "the lower comes first, and is above the street"))
    }

    pub(super) fn is_clear(&self, lot: IVec2) -> bool {
        self.clear.iter().any(|&lots| area(lots).contains(lot))
    }

    pub(super) fn ceiling(&self, lot: IVec2) -> f32 {
        let over = self.low.iter().filter(|(lots, _)| area(*lots).contains(lot));
        over.map(|(_, height)| height.0).fold(f32::INFINITY, f32::min)
    }

    pub(super) fn middle(&self, lot: IVec2) -> Vec3 {
        Vec3::new(lot.x as f32 * PITCH, self.street.0, lot.y as f32 * PITCH)
    }
}

pub(super) fn area((from, to): (Lot, Lot)) -> IRect {
    IRect::new(from.0.into(), from.1.into(), to.0.into(), to.1.into())
}

pub(super) fn lots_in(area: IRect) -> impl Iterator<Item = IVec2> {
    (area.min.x..=area.max.x)
        .flat_map(move |x| (area.min.y..=area.max.y).map(move |y| IVec2::new(x, y)))
}
