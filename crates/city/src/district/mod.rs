//! Fills a grid of lots with towers, from a seed.

mod grid;
mod streets;
mod tower;

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    math::Pose,
    units::{Altitude, Metres},
};
use rand::{SeedableRng, rngs::ChaCha8Rng};

use crate::{
    kit::Kit,
    random::TuningRng,
    scenery::{Scenery, Surface},
    style::CityStyle,
};
use grid::{area, lots_in};
use tower::LotBuilder;

pub use grid::{CityEntry, LOT, PITCH};
pub use streets::streets;

/// Metres by which a pavement is wider than its lot, and above the road.
const PAVEMENT: Vec2 = Vec2::new(3.0, 0.15);
const GROUND: Vec3 = Vec3::new(8000.0, 10.0, 8000.0);

pub fn build(city: &CityEntry, style: &CityStyle, kit: &Kit, scenery: &mut Scenery) {
    let (grid, first) = (area(city.lots), (scenery.blocks.len(), scenery.trim.len()));
    let ground = city.middle(grid.center()) - Vec3::Y * GROUND.y / 2.0;
    scenery.add_block(Pose::at(ground), GROUND, Surface::Road);
    let mut builder = LotBuilder { style, kit, scenery, rng: ChaCha8Rng::seed_from_u64(city.seed) };
    let mut roofs = BTreeMap::new();
    for lot in lots_in(grid) {
        let slab = Vec3::new(LOT + PAVEMENT.x, 2.0 * PAVEMENT.y, LOT + PAVEMENT.x);
        builder.scenery.add_block(Pose::at(city.middle(lot)), slab, Surface::Floor);
        builder.rng = rng_for(city.seed, lot);
        roofs.insert(lot.to_array(), builder.rng.between(city.roofs).min(city.ceiling(lot)));
    }
    let mut shafts = BTreeMap::new();
    for lot in lots_in(grid).filter(|&lot| !city.is_clear(lot)) {
        let roof = roofs[&lot.to_array()];
        let is_below = |other: IVec2| {
            !city.is_clear(other)
                && city.ceiling(other).is_infinite()
                && roofs.get(&other.to_array()).is_none_or(|&it| it <= roof)
        };
        let is_summit = lots_in(IRect::from_center_half_size(lot, IVec2::ONE)).all(is_below);
        builder.rng = rng_for(!city.seed, lot);
        let shaft = builder.fill_lot(city.middle(lot), roof, city.ceiling(lot), is_summit);
        for back in [IVec2::X, IVec2::Y] {
            if let Some((own, &other)) = shaft.zip(shafts.get(&(lot - back).to_array())) {
                builder.bridge(other, own);
            }
        }
        shafts.extend(shaft.map(|shaft| (lot.to_array(), shaft)));
    }
    let beyond =
        lots_in(grid.inflate(style.skyline.depth.into())).filter(|&lot| !grid.contains(lot));
    for lot in beyond {
        builder.rng = rng_for(city.seed, lot);
        if builder.rng.chance(style.skyline.density) {
            let rise = builder.rng.between((Metres(0.0), style.skyline.rise));
            let roof = builder.rng.between((city.roofs.0, Altitude(city.roofs.1.0 + rise)));
            builder.silhouette(city.middle(lot), roof.min(city.ceiling(lot)));
        }
    }
    for (block, _) in scenery.blocks[first.0..].iter_mut().chain(&mut scenery.trim[first.1..]) {
        block.is_distant = true;
    }
}

/// Each lot has its own, so that clearing one changes no other.
fn rng_for(seed: u64, lot: IVec2) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(u64::from(lot.x as u32) << 32 | u64::from(lot.y as u32));
    rng
}
