//! The projection layer that ends a frame. bevy_mod_openxr's has no depth, and always covers the
//! whole swapchain.

use std::ptr;

use bevy::prelude::*;
use bevy_mod_openxr::{
    graphics::GraphicsWrap,
    layer_builder::SwapchainSubImage,
    resources::{OxrFrameStream, OxrSwapchain},
    spaces::OxrSpaceExt,
};
use bevy_mod_xr::spaces::XrSpace;
use openxr::{self as xr, sys};

use crate::rig::NEAR_PLANE;

pub struct Projection<'a> {
    pub space: XrSpace,
    /// Each with the size of what was drawn, from the top left.
    pub eyes: [(xr::View, UVec2); 2],
    pub colour: &'a OxrSwapchain,
    pub depth: Option<&'a OxrSwapchain>,
}

impl Projection<'_> {
    pub fn submit(&self, stream: &mut OxrFrameStream, time: xr::Time) -> xr::Result<()> {
        let part = |swapchain, nth: usize| {
            let size = self.eyes[nth].1.as_ivec2();
            let extent = xr::Extent2Di { width: size.x, height: size.y };
            let whole = SwapchainSubImage::new().swapchain(swapchain).image_array_index(nth as u32);
            whole.image_rect(xr::Rect2Di { offset: default(), extent }).into_raw()
        };
        let depths = self.depth.map(|swapchain| {
            [0, 1].map(|nth| sys::CompositionLayerDepthInfoKHR {
                ty: sys::CompositionLayerDepthInfoKHR::TYPE,
                next: ptr::null(),
                sub_image: part(swapchain, nth),
                min_depth: 0.0,
                max_depth: 1.0,
                // Bevy's depth is reversed, and has no far plane.
                near_z: f32::MAX,
                far_z: NEAR_PLANE,
            })
        });
        let views = [0, 1].map(|nth| sys::CompositionLayerProjectionView {
            ty: sys::CompositionLayerProjectionView::TYPE,
            next: depths.as_ref().map_or(ptr::null(), |it| ptr::from_ref(&it[nth]).cast()),
            pose: self.eyes[nth].0.pose,
            fov: self.eyes[nth].0.fov,
            sub_image: part(self.colour, nth),
        });
        let layer = sys::CompositionLayerProjection {
            ty: sys::CompositionLayerProjection::TYPE,
            next: ptr::null(),
            layer_flags: default(),
            space: self.space.as_raw_openxr_space(),
            view_count: views.len() as u32,
            views: views.as_ptr(),
        };
        // SAFETY: all that the layer points to outlives the call.
        #[expect(unsafe_code, reason = "the builders cannot chain depth to a view")]
        let layer = unsafe { xr::CompositionLayerProjection::from_raw(layer) };
        let GraphicsWrap::Vulkan(stream) = &mut stream.0;
        stream.end(time, xr::EnvironmentBlendMode::OPAQUE, &[&layer])
    }
}
