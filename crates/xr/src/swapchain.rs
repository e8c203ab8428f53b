//! A swapchain with a layer for each eye.

use bevy::{prelude::*, render::render_resource::TextureFormat};
use bevy_mod_openxr::{
    resources::{OxrSwapchain, OxrSwapchainImages},
    session::OxrSession,
    types::{SwapchainCreateFlags, SwapchainCreateInfo, SwapchainUsageFlags},
};
use openxr as xr;

use crate::{fault::Faults, runtime::NoHeadset};

pub fn create(
    session: &OxrSession,
    device: &wgpu::Device,
    format: TextureFormat,
    size: UVec2,
) -> Result<(OxrSwapchain, OxrSwapchainImages), NoHeadset> {
    let drawn_as = match format.has_depth_aspect() {
        true => SwapchainUsageFlags::DEPTH_STENCIL_ATTACHMENT,
        false => SwapchainUsageFlags::COLOR_ATTACHMENT,
    };
    let swapchain = session
        .create_swapchain(SwapchainCreateInfo {
            create_flags: SwapchainCreateFlags::EMPTY,
            usage_flags: drawn_as | SwapchainUsageFlags::SAMPLED,
            format,
            sample_count: 1,
            width: size.x,
            height: size.y,
            face_count: 1,
            array_size: 2,
            mip_count: 1,
        })
        .map_err(NoHeadset::of("xrCreateSwapchain"))?;
    let images = swapchain
        .enumerate_images(device, format, size)
        .map_err(NoHeadset::of("xrEnumerateSwapchainImages"))?;
    Ok((swapchain, images))
}

/// The image to draw this frame in.
pub fn acquire(
    swapchain: &mut OxrSwapchain,
    images: &OxrSwapchainImages,
    faults: &Faults,
) -> Option<&'static wgpu::Texture> {
    let index = faults.require("xrAcquireSwapchainImage", swapchain.acquire_image())?;
    faults.require("xrWaitSwapchainImage", swapchain.wait_image(xr::Duration::INFINITE))?;
    images.0.get(index as usize)
}
