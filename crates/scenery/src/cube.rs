//! A picture of every direction, as a cube map.

use bevy::prelude::*;

use crate::sequence::on_disc;

/// Each face's middle, right and down, as Bevy samples a cube: with Z reversed.
const FACES: [[Vec3; 3]; 6] = [
    [Vec3::X, Vec3::Z, Vec3::NEG_Y],
    [Vec3::NEG_X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::NEG_Y, Vec3::X, Vec3::Z],
    [Vec3::NEG_Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y],
];
const SMALLEST: usize = 4;
const TAPS: usize = 16;

/// Its levels halve in size and grow blurred, for ever rougher surfaces.
pub struct CubeMap(Vec<MipLevel>);

struct MipLevel {
    side: usize,
    texels: Vec<Vec3>,
}

impl CubeMap {
    pub fn sharp(side: usize, colour: impl Fn(Vec3) -> Vec3) -> Self {
        Self(vec![MipLevel::paint(side, colour)])
    }

    pub fn with_blurred_levels(mut self) -> Self {
        let count = (self.side() / SMALLEST).ilog2();
        let taps: [_; TAPS] = std::array::from_fn(|nth| on_disc(nth, TAPS));
        for nth in 1..=count {
            let (finer, spread) =
                (&self.0[nth as usize - 1], 1.2 * (nth as f32 / count as f32).powf(2.3));
            let blurred = MipLevel::paint(finer.side / 2, |way| {
                let (across, up) = way.any_orthonormal_pair();
                let around =
                    taps.iter().map(|tap| finer.at(way + (across * tap.x + up * tap.y) * spread));
                around.sum::<Vec3>() / TAPS as f32
            });
            self.0.push(blurred);
        }
        self
    }

    pub fn side(&self) -> usize {
        self.0[0].side
    }

    pub fn levels(&self) -> usize {
        self.0.len()
    }

    pub fn at(&self, way: Vec3) -> Vec3 {
        self.0[0].at(way)
    }

    /// As `Rgba16Float`, with every level of one face before the next face.
    pub fn bytes(&self) -> Vec<u8> {
        let face = |nth: usize| {
            self.0.iter().flat_map(move |level| {
                &level.texels[nth * level.side.pow(2)..][..level.side.pow(2)]
            })
        };
        (0..FACES.len()).flat_map(face).flat_map(|texel| texel_bytes(texel.extend(1.0))).collect()
    }
}

impl MipLevel {
    fn paint(side: usize, colour: impl Fn(Vec3) -> Vec3) -> Self {
        let off = |nth: usize| (2 * nth + 1) as f32 / side as f32 - 1.0;
        let ways = FACES.iter().flat_map(|&[middle, right, down]| {
            (0..side * side)
                .map(move |nth| middle + right * off(nth % side) + down * off(nth / side))
        });
        Self { side, texels: ways.map(|way| colour(way.normalize())).collect() }
    }

    fn at(&self, way: Vec3) -> Vec3 {
        let way = way / way.abs().max_element();
        let face = FACES.iter().position(|face| face[0].dot(way) > 0.9999).unwrap_or(0);
        let [x, y] = [1, 2].map(|axis| {
            (((FACES[face][axis].dot(way) + 1.0) / 2.0 * self.side as f32) as usize)
                .min(self.side - 1)
        });
        self.texels[(face * self.side + y) * self.side + x]
    }
}

/// As an `Rgba16Float` texture holds it.
pub(crate) fn texel_bytes(texel: Vec4) -> impl Iterator<Item = u8> {
    texel.to_array().into_iter().flat_map(|value| half::f16::from_f32(value).to_le_bytes())
}
