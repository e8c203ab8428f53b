//! One tile of smooth noise, for clouds, stains, grain and puddles.

use bevy::{
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::TextureFormat,
};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use crate::texture::{mipmaps, texture};

const SIDE: u32 = 256;
/// Cells across the tile, and each one's share of the whole.
const OCTAVES: [(u32, f32); 5] = [(6, 0.44), (13, 0.26), (29, 0.15), (61, 0.09), (128, 0.06)];

pub fn plugin(app: &mut App) {
    app.init_resource::<NoiseTexture>();
}

#[derive(Resource)]
pub struct NoiseTexture(pub Handle<Image>);

impl FromWorld for NoiseTexture {
    fn from_world(world: &mut World) -> Self {
        let (mut rng, mut sums) = (SmallRng::seed_from_u64(7), vec![0.0; SIDE.pow(2) as usize]);
        for (cells, share) in OCTAVES {
            let lattice: Vec<f32> = (0..cells * cells).map(|_| rng.random()).collect();
            let spans: Vec<_> = (0..SIDE)
                .map(|pixel| {
                    let (cell, within) =
                        (pixel * cells / SIDE, (pixel * cells % SIDE) as f32 / SIDE as f32);
                    (cell, (cell + 1) % cells, within * within * (3.0 - 2.0 * within))
                })
                .collect();
            let at = |x: u32, y: u32| lattice[(y * cells + x) as usize];
            for (row, &(top, bottom, down)) in sums.chunks_mut(SIDE as usize).zip(&spans) {
                for (sum, &(left, right, across)) in row.iter_mut().zip(&spans) {
                    let along = |y| at(left, y).lerp(at(right, y), across);
                    *sum += share * along(top).lerp(along(bottom), down);
                }
            }
        }
        let levels = SIDE.ilog2() + 1;
        let pixels = mipmaps(sums.iter().map(|sum| (sum * 255.0) as u8).collect(), SIDE, levels);
        let mut sampler = ImageSamplerDescriptor::linear();
        sampler.set_address_mode(ImageAddressMode::Repeat);
        Self(world.add_asset(Image {
            sampler: ImageSampler::Descriptor(sampler),
            ..texture(UVec3::new(SIDE, SIDE, 1), TextureFormat::R8Unorm, levels, pixels)
        }))
    }
}
