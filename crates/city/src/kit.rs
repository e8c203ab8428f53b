//! The parts in `kit/`, and stretching one to size.

use std::{collections::BTreeMap, f32::consts::TAU};

use bevy::prelude::*;
use parapet_core::{
    data::{DataError, Files},
    item::ThingName,
    level::PlacedThings,
    math::Pose,
    units::{Degrees, Fraction, Metres, Spot, Xyz},
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde::Deserialize;

use crate::file::is_thing;
use crate::scenery::{Block, BlockEntry, MOST_BLOCKS, MOST_TRIM, Scenery, Sign, Size, Surface};

/// Metres from a part's middle within which a point counts as being on it.
const ON_MIDDLE: f32 = 1e-3;

#[derive(Deref)]
pub struct Kit(BTreeMap<String, KitPart>);

impl Kit {
    pub fn load(files: &Files) -> Result<Self, DataError> {
        let load = |name: &str| {
            let path = format!("kit/{name}.ron");
            let part: KitPart = files.ron(&path)?;
            match part.things.iter().flat_map(|it| &it.one_of).find(|it| !is_thing(files, it)) {
                Some(thing) => {
                    Err(files.fault(&path, "things", format!("there is no thing named `{thing}`")))
                }
                None => Ok((name.into(), part)),
            }
        };
        files.names_in("kit").map(load).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KitPart {
    pub size: Size,
    #[serde(default)]
    hangs: bool,
    blocks: Vec<BlockEntry>,
    #[serde(default)]
    trim: Vec<BlockEntry>,
    #[serde(default)]
    nodes: Vec<Xyz>,
    #[serde(default)]
    lamps: Vec<(Metres, Xyz)>,
    #[serde(default)]
    signs: Vec<(Sign, Spot)>,
    #[serde(default)]
    things: Vec<ThingEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ThingEntry {
    one_of: Vec<ThingName>,
    at: Xyz,
    /// With none, it lies any way round.
    #[serde(default)]
    yaw: Option<Degrees>,
    #[serde(default)]
    every: Option<Metres>,
    /// The share of its places that are left bare.
    #[serde(default)]
    bare: Fraction,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartEntry {
    pub part: String,
    at: Xyz,
    #[serde(default)]
    yaw: Degrees,
    #[serde(default)]
    size: Option<Size>,
    #[serde(default)]
    facade: Option<Surface>,
}

impl PartEntry {
    pub fn placement(&self) -> PartPlacement {
        let pose = Pose::new(self.at.0, Quat::from_rotation_y(self.yaw.radians()));
        PartPlacement { pose, size: self.size.map(|size| size.0), facade: self.facade }
    }
}

#[derive(Clone, Copy, Default)]
pub struct PartPlacement {
    pub pose: Pose,
    pub size: Option<Vec3>,
    pub facade: Option<Surface>,
}

impl KitPart {
    pub fn place(&self, placement: PartPlacement, scenery: &mut Scenery) {
        let (pose, size) = (placement.pose, placement.size.unwrap_or(self.size.0));
        let stretch = |point| self.stretch(point, size);
        for (entries, placed, most) in [
            (&self.blocks, &mut scenery.blocks, MOST_BLOCKS + 1),
            (&self.trim, &mut scenery.trim, MOST_TRIM + 1),
        ] {
            let blocks = entries.iter().flat_map(|entry| self.copies_of(entry, placement));
            placed.extend(blocks.take(most.saturating_sub(placed.len())));
        }
        scenery.is_trim_cut |= scenery.trim.len() > MOST_TRIM;
        scenery.trim.truncate(MOST_TRIM);
        scenery.nodes.extend(self.nodes.iter().map(|node| pose * stretch(node.0)));
        scenery.lamps.extend(self.lamps.iter().map(|&(range, at)| (range, pose * stretch(at.0))));
        for (sign, spot) in &self.signs {
            let own = Pose::from(Spot { at: Xyz(stretch(spot.at.0)), ..*spot });
            scenery.signs.push((sign.clone(), pose * own));
        }
    }

    fn copies_of(
        &self,
        entry: &BlockEntry,
        PartPlacement { pose, size, facade }: PartPlacement,
    ) -> impl Iterator<Item = (Block, Pose)> + use<> {
        let stretch = |point| self.stretch(point, size.unwrap_or(self.size.0));
        let (mut own, mut block) = (entry.pose(), entry.block());
        if own.rot == Quat::IDENTITY {
            let [low, high] = [-0.5, 0.5].map(|side| stretch(own.pos + side * block.size));
            (own.pos, block.size) = (low.midpoint(high), high - low);
        } else {
            own.pos = stretch(own.pos);
        }
        block.surface =
            facade.filter(|_| block.surface == Surface::Facade).unwrap_or(block.surface);
        let middle = self.middle(size.unwrap_or(self.size.0)).y;
        let [rows, levels] = [(own.pos.z, entry.every), (own.pos.y - middle, entry.every_up)];
        let places =
            repeats(rows).flat_map(move |z| repeats(levels).map(move |y| Vec3::new(0.0, y, z)));
        places
            .take_while(move |_| block.size.min_element() > 0.0)
            .map(move |off| (block, pose * Pose::at(off) * own))
    }

    /// Which things there are, and how they lie, follows from where the part is.
    pub fn strew(&self, PartPlacement { pose, size, .. }: PartPlacement, scenery: &mut Scenery) {
        let seed = pose
            .pos
            .to_array()
            .iter()
            .fold(0, |seed: u64, it| seed.rotate_left(21) ^ u64::from(it.to_bits()));
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for entry in &self.things {
            let at = self.stretch(entry.at.0, size.unwrap_or(self.size.0));
            for z in repeats((at.z, entry.every))
                .take(PlacedThings::MOST.saturating_sub(scenery.things.len()))
            {
                let yaw = entry.yaw.map_or(rng.random_range(0.0..TAU), Degrees::radians);
                if let Some(name) =
                    entry.one_of.choose(&mut rng).filter(|_| rng.random::<f32>() >= entry.bare.0)
                {
                    scenery.things.push((
                        name.clone(),
                        pose * Pose::new(at + Vec3::Z * z, Quat::from_rotation_y(yaw)),
                    ));
                }
            }
        }
    }

    fn middle(&self, size: Vec3) -> Vec3 {
        Vec3::Y * size.y * if self.hangs { -0.5 } else { 0.5 }
    }

    /// A point keeps its distance from the nearer side, and never crosses the middle.
    fn stretch(&self, point: Vec3, size: Vec3) -> Vec3 {
        let middle = |size| self.middle(size);
        let off = point - middle(self.size.0);
        let moved = (off.abs() + (size - self.size.0) / 2.0).max(Vec3::ZERO) * off.signum();
        middle(size) + Vec3::select(off.abs().cmplt(Vec3::splat(ON_MIDDLE)), Vec3::ZERO, moved)
    }
}

/// The offsets, evenly spaced, from a place that is `off` from the middle to its mirror image.
fn repeats((off, every): (f32, Option<Metres>)) -> impl Iterator<Item = f32> {
    let gaps = every.map_or(0.0, |every| (2.0 * off.abs() / every.0).ceil());
    (0..=gaps as u32).map(move |nth| -2.0 * off * nth as f32 / gaps.max(1.0))
}
