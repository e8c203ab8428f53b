//! The parts in `kit/`, and stretching one to size.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    DataError, Files, Pose,
    units::{Degrees, Metres, Spot, Xyz},
};
use serde::Deserialize;

use crate::{
    Lamp, Sign, Surface,
    scenery::{BlockEntry, Scenery, Size},
};

/// Metres from a part's middle within which a point counts as being on it.
const ON_MIDDLE: f32 = 1e-3;

#[derive(Deref)]
pub struct Kit(BTreeMap<String, Part>);

impl Kit {
    pub fn load(files: &Files) -> Result<Self, DataError> {
        let load = |name: &str| Ok((name.into(), files.ron(&format!("kit/{name}.ron"))?));
        files.names_in("kit").map(load).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub size: Size,
    #[serde(default)]
    hangs: bool,
    blocks: Vec<BlockEntry>,
    #[serde(default)]
    nodes: Vec<Xyz>,
    #[serde(default)]
    lamps: Vec<(Metres, Xyz)>,
    #[serde(default)]
    signs: Vec<(Sign, Spot)>,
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
    pub fn placing(&self) -> Placing {
        let pose = Pose::new(self.at.0, Quat::from_rotation_y(self.yaw.radians()));
        Placing { pose, size: self.size.map(|size| size.0), facade: self.facade }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Placing {
    pub pose: Pose,
    pub size: Option<Vec3>,
    pub facade: Option<Surface>,
}

impl Part {
    pub fn place(&self, Placing { pose, size, facade }: Placing, scenery: &mut Scenery) {
        let size = size.unwrap_or(self.size.0);
        let stretch = |point| self.stretch(point, size);
        for block in &self.blocks {
            let (mut own, mut extent) = (block.pose(), block.size.0);
            if own.rot == Quat::IDENTITY {
                let [low, high] = [-0.5, 0.5].map(|side| stretch(own.pos + side * extent));
                (own.pos, extent) = (low.midpoint(high), high - low);
            } else {
                own.pos = stretch(own.pos);
            }
            let surface =
                facade.filter(|_| block.surface == Surface::Facade).unwrap_or(block.surface);
            let gaps = block.every.map_or(0.0, |every| (2.0 * own.pos.z.abs() / every.0).ceil());
            for nth in 0..=gaps as u32 {
                if extent.min_element() <= 0.0 || scenery.is_full() {
                    break;
                }
                let along = Vec3::NEG_Z * 2.0 * own.pos.z * nth as f32 / gaps.max(1.0);
                scenery.add_block(pose * Pose::at(along) * own, extent, surface);
            }
        }
        scenery.nodes.extend(self.nodes.iter().map(|node| pose * stretch(node.0)));
        scenery
            .lamps
            .extend(self.lamps.iter().map(|&(range, at)| (Lamp(range), pose * stretch(at.0))));
        for (sign, spot) in &self.signs {
            let own = Pose::from(Spot { at: Xyz(stretch(spot.at.0)), ..*spot });
            scenery.signs.push((sign.clone(), pose * own));
        }
    }

    /// A point keeps its distance from the nearer side, and never crosses the middle.
    fn stretch(&self, point: Vec3, size: Vec3) -> Vec3 {
        let middle = |size: Vec3| Vec3::Y * size.y * if self.hangs { -0.5 } else { 0.5 };
        let off = point - middle(self.size.0);
        let moved = (off.abs() + (size - self.size.0) / 2.0).max(Vec3::ZERO) * off.signum();
        middle(size) + Vec3::select(off.abs().cmplt(Vec3::splat(ON_MIDDLE)), Vec3::ZERO, moved)
    }
}
