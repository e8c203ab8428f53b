//! What stands on one lot.

use std::f32::consts::FRAC_PI_2;

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};
use parapet_core::{math::Pose, units::Metres};
use rand::{
    RngExt,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, SliceRandom},
};

use super::grid::{LOT, lots_in};
use crate::{
    kit::{Kit, PartPlacement},
    random::TuningRng,
    scenery::{Ink, Scenery, Sign, Surface},
    style::CityStyle,
};

/// The middle of the billboard's face, in its frame, and the height of its letters.
const SLOGAN: (Vec3, Metres) = (Vec3::new(0.0, 5.0, 0.2), Metres(2.6));
/// The share of a lot's width that each of two slabs has.
const SLAB: f32 = 0.4;
/// The shares of the lower tower's height between which a bridge leaves it.
const BRIDGE_HEIGHT: std::ops::Range<f32> = 0.5..0.85;

pub struct LotBuilder<'a> {
    pub style: &'a CityStyle,
    pub kit: &'a Kit,
    pub scenery: &'a mut Scenery,
    pub rng: ChaCha8Rng,
}

impl LotBuilder<'_> {
    /// Nothing on it passes `ceiling`. Returns the shaft, if there is one that a bridge can meet.
    pub fn fill_lot(
        &mut self,
        middle: Vec3,
        roof: f32,
        ceiling: f32,
        is_summit: bool,
    ) -> Option<Aabb3d> {
        let (style, height) = (self.style, roof - middle.y);
        if self.rng.chance(style.parks) || height < style.tier_height.0.0 {
            self.park(middle, ceiling);
            return None;
        }
        let size = Vec3::new(self.width(), height, self.width());
        if !self.rng.chance(style.twins) {
            return Some(self.tower(middle, size, ceiling, is_summit));
        }
        let lower = self.rng.between(style.tier_width);
        for (side, share) in [(-0.5, 1.0), (0.5, lower)] {
            let base = middle + Vec3::X * side * LOT * (1.0 - SLAB);
            self.tower(base, Vec3::new(LOT * SLAB, height * share, size.z), ceiling, false);
        }
        None
    }

    /// A tower that is only ever seen from afar.
    pub fn silhouette(&mut self, mut base: Vec3, roof: f32) {
        let (surface, whole) = (self.facade(), roof - base.y);
        let lower = if self.rng.chance(self.style.setbacks) {
            self.rng.between(self.style.tier_width)
        } else {
            1.0
        };
        let shaft = Vec3::new(self.width(), whole * lower, self.width());
        for size in
            [shaft, (shaft * lower).with_y(whole - shaft.y)].into_iter().filter(|size| size.y > 0.0)
        {
            self.scenery.add_block(Pose::at(base + Vec3::Y * size.y / 2.0), size, surface);
            base.y += size.y;
        }
    }

    pub fn bridge(&mut self, from: Aabb3d, to: Aabb3d) {
        let Some(part) = self.kit.get("skybridge").filter(|_| self.rng.chance(self.style.bridges))
        else {
            return;
        };
        let height = from
            .min
            .y
            .lerp(from.max.y.min(to.max.y) - part.size.0.y, self.rng.random_range(BRIDGE_HEIGHT));
        let [start, end] = [(from, to), (to, from)]
            .map(|(own, other)| Vec3::from(own.closest_point(other.center())).with_y(height));
        let turn = if (end - start).x > (end - start).z { FRAC_PI_2 } else { 0.0 };
        let pose = Pose::new(start.midpoint(end), Quat::from_rotation_y(turn));
        part.place(
            PartPlacement {
                pose,
                size: Some(part.size.0.with_z(start.distance(end))),
                facade: None,
            },
            self.scenery,
        );
    }

    fn tower(&mut self, base: Vec3, whole: Vec3, ceiling: f32, is_summit: bool) -> Aabb3d {
        let (style, facade) = (self.style, Some(self.facade()));
        let (mut size, mut tiers) = (whole, Vec::new());
        while self.rng.chance(style.setbacks) && tiers.len() < 2 {
            let tier = self.rng.between(style.tier_height);
            if size.y > 2.0 * tier {
                size.y -= tier;
                tiers.push(tier);
            } else {
                break;
            }
        }
        let shaft = Aabb3d::new(base + Vec3::Y * size.y / 2.0, size / 2.0);
        let mut top = base + Vec3::Y * size.y;
        self.put("tower", PartPlacement { pose: Pose::at(top), size: Some(size), facade });
        self.ornament(top, size);
        for tier in tiers {
            let narrower = (size * self.rng.between(style.tier_width)).with_y(tier);
            let aside = self.rng.random_range(-0.4..0.4);
            top += (size - narrower).with_y(0.0) * Vec3::new(aside, 0.0, -aside);
            size = narrower;
            self.put("setback", PartPlacement { pose: Pose::at(top), size: Some(size), facade });
            top.y += tier;
        }
        self.add_roof_props(top, size.xz(), ceiling, is_summit);
        shaft
    }

    /// It draws from a copy of the generator, so that ornaments move nothing that is solid.
    fn ornament(&mut self, top: Vec3, size: Vec3) {
        let (style, mut rng) =
            (self.style, ChaCha8Rng::deserialize_state(&self.rng.serialize_state()));
        let quarters = rng.random_range(0..4_u8);
        let pose = Pose::new(top, Quat::from_rotation_y(FRAC_PI_2 * f32::from(quarters)));
        let size = Some(if quarters % 2 == 0 { size } else { size.zyx() });
        if let Some(name) =
            style.ornaments.choose(&mut rng).filter(|_| rng.chance(style.ornamented))
        {
            self.put(name, PartPlacement { pose, size, facade: None });
        }
    }

    fn add_roof_props(&mut self, roof: Vec3, size: Vec2, ceiling: f32, is_summit: bool) {
        let style = self.style;
        let count = (size / style.plant_cell.0.max(1.0)).floor().max(Vec2::ONE).as_ivec2();
        let cell = |at: IVec2| {
            let off = ((at.as_vec2() + 0.5) / count.as_vec2() - 0.5) * size;
            roof + Vec3::new(off.x, 0.0, off.y)
        };
        let mut cells: Vec<_> =
            lots_in(IRect::from_corners(IVec2::ZERO, count - 1)).map(cell).collect();
        cells.shuffle(&mut self.rng);
        let landmarks = [
            ("crane", style.cranes, is_summit),
            ("mast", style.masts, true),
            ("billboard", style.billboards, true),
        ];
        let mut landmark = landmarks
            .into_iter()
            .find(|&(_, share, may)| may && self.rng.chance(share))
            .map(|it| it.0);
        for at in cells {
            let plant =
                style.plant.choose(&mut self.rng).filter(|_| self.rng.chance(style.plant_density));
            let fits = |name: &&str| {
                self.kit.get(*name).is_some_and(|part| at.y + part.size.0.y <= ceiling)
            };
            let Some(name) = landmark.take().or(plant.map(String::as_str)).filter(fits) else {
                continue;
            };
            let pose = Pose::new(
                at,
                Quat::from_rotation_y(FRAC_PI_2 * f32::from(self.rng.random_range(0..4_u8))),
            );
            self.put(name, PartPlacement { pose, ..default() });
            if let Some(text) = style.slogans.choose(&mut self.rng).filter(|_| name == "billboard")
            {
                let ink = [Ink::Cyan, Ink::Rose, Ink::Dark][text.len() % 3];
                let sign = Sign { text: text.clone(), height: SLOGAN.1, ink };
                self.scenery.signs.push((sign, pose * Pose::at(SLOGAN.0)));
            }
        }
    }

    fn park(&mut self, middle: Vec3, ceiling: f32) {
        let lawn = Vec3::new(LOT, 1.0, LOT);
        self.scenery.add_block(Pose::at(middle), lawn, Surface::Green);
        let Some(tree) =
            self.kit.get("tree").filter(|tree| middle.y + 2.0 * tree.size.0.y < ceiling)
        else {
            return;
        };
        for _ in 0..self.style.trees {
            let off =
                Vec3::new(self.rng.random_range(-0.4..0.4), 0.5, self.rng.random_range(-0.4..0.4));
            tree.place(
                PartPlacement { pose: Pose::at(middle + off * lawn), ..default() },
                self.scenery,
            );
        }
    }

    fn width(&mut self) -> f32 {
        self.rng.between(self.style.footprint).clamp(1.0, LOT)
    }

    fn facade(&mut self) -> Surface {
        self.style.facades.choose(&mut self.rng).copied().unwrap_or(Surface::Facade)
    }

    fn put(&mut self, name: &str, placement: PartPlacement) {
        if let Some(part) = self.kit.get(name) {
            part.place(placement, self.scenery);
        }
    }
}
