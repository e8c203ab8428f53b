//! The swapchain in which the runtime is given depth, so that it can reproject a late frame for
//! the head's movement as well as its turn.

use bevy::{prelude::*, render::render_resource::TextureFormat};
use bevy_mod_openxr::{
    resources::{OxrSwapchain, OxrSwapchainImages},
    session::OxrSession,
};
use bevy_mod_xr::camera::XrCamera;
use parapet_render::DepthTarget;

use crate::swapchain;

const FORMATS: [TextureFormat; 2] = [TextureFormat::Depth32Float, TextureFormat::Depth16Unorm];

#[derive(Resource)]
pub struct DepthSwapchain {
    pub swapchain: OxrSwapchain,
    pub images: OxrSwapchainImages,
    /// Once the runtime has turned down a frame that had depth.
    pub is_refused: bool,
}

impl DepthSwapchain {
    /// Play does not need one.
    pub fn create(session: &OxrSession, device: &wgpu::Device, size: UVec2) -> Option<Self> {
        session.instance().exts().khr_composition_layer_depth?;
        let offered = session.enumerate_swapchain_formats().ok()?;
        let format = FORMATS.into_iter().find(|format| offered.contains(format))?;
        let made = swapchain::create(session, device, format, size);
        let (swapchain, images) =
            made.inspect_err(|why| warn!("No depth is submitted, because {why}.")).ok()?;
        Some(Self { swapchain, images, is_refused: false })
    }
}

pub fn target(image: &wgpu::Texture, &XrCamera(layer): &XrCamera) -> DepthTarget {
    let view = image.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2),
        base_array_layer: layer,
        array_layer_count: Some(1),
        ..default()
    });
    DepthTarget { view: view.into(), format: image.format() }
}
