//! Textures that are made in code.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{
        Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
    },
};
use parapet_scenery::CubeMap;

/// `data` has every level of one layer before the next layer.
pub fn texture(size: UVec3, format: TextureFormat, levels: u32, data: Vec<u8>) -> Image {
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z };
    let mut image =
        Image::new_uninit(extent, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD);
    (image.data, image.sampler) = (Some(data), ImageSampler::linear());
    image.texture_descriptor.mip_level_count = levels;
    image
}

pub fn cube_map(cube: &CubeMap) -> Image {
    let size = UVec3::splat(cube.side() as u32).with_z(6);
    let view = TextureViewDescriptor { dimension: Some(TextureViewDimension::Cube), ..default() };
    Image {
        texture_view_descriptor: Some(view),
        ..texture(size, TextureFormat::Rgba16Float, cube.levels() as u32, cube.bytes())
    }
}

/// One byte for each pixel, then the same at half the size, and so on. Without these, whatever is
/// far off would shimmer.
pub fn mipmaps(mut pixels: Vec<u8>, width: u32, levels: u32) -> Vec<u8> {
    let mut all = pixels.clone();
    for level in 0..levels - 1 {
        let width = (width >> level) as usize;
        let halved = pixels.chunks(2 * width).flat_map(|rows| {
            let sum = move |x| [x, x + 1, x + width, x + width + 1].map(|at| u16::from(rows[at]));
            (0..width).step_by(2).map(move |x| ((sum(x).iter().sum::<u16>() + 2) / 4) as u8)
        });
        pixels = halved.collect();
        all.extend(&pixels);
    }
    all
}

/// White, and as opaque as `coverage` says.
pub fn stencil(coverage: Vec<u8>, size: UVec2, levels: u32) -> Image {
    let pixels = mipmaps(coverage, size.x, levels).into_iter().flat_map(|it| [255, 255, 255, it]);
    texture(size.extend(1), TextureFormat::Rgba8UnormSrgb, levels, pixels.collect())
}
