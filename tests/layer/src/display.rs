//! Stands in for a display with several refresh rates and a lens with a hidden area, and notes
//! what each frame submits.

use std::{ptr, slice};

use openxr_sys as xr;
use serde_json::json;

use crate::{
    Arguments,
    orders::{self, Orders},
};

/// The result of a call that is answered here, and not by the runtime.
///
/// # Safety
/// The arguments must be those of the OpenXR call of that name.
pub unsafe fn answer(name: &str, arguments: Arguments, orders: &Orders) -> Option<xr::Result> {
    let [_, second, third, fourth, fifth, _] = arguments;
    // SAFETY: each argument is cast to its type in the specification.
    unsafe {
        match name {
            "xrEnumerateDisplayRefreshRatesFB" if !orders.rates.is_empty() => {
                list(&orders.rates, second as u32, third as _, fourth as _);
            }
            "xrGetVisibilityMaskKHR" if !orders.hidden.is_empty() => {
                let mask = &mut *(fifth as *mut xr::VisibilityMaskKHR);
                let corners: Vec<_> =
                    orders.hidden.iter().map(|&[x, y]| xr::Vector2f { x, y }).collect();
                let indices: Vec<_> = (0..corners.len() as u32).collect();
                list(
                    &corners,
                    mask.vertex_capacity_input,
                    &mut mask.vertex_count_output,
                    mask.vertices,
                );
                list(
                    &indices,
                    mask.index_capacity_input,
                    &mut mask.index_count_output,
                    mask.indices,
                );
            }
            "xrEndFrame" => {
                let has_depth = note_frame(*(second as *const _));
                return (has_depth && orders.refuses_depth)
                    .then_some(xr::Result::ERROR_VALIDATION_FAILURE);
            }
            _ => return None,
        }
    }
    Some(xr::Result::SUCCESS)
}

/// It takes a float, which the signature that other calls share would not carry.
pub extern "system" fn request_rate(_: xr::Session, hertz: f32) -> xr::Result {
    orders::record("rates", &json!(hertz));
    xr::Result::SUCCESS
}

unsafe fn list<T: Copy>(items: &[T], capacity: u32, count: *mut u32, to: *mut T) {
    unsafe {
        *count = items.len() as u32;
        if capacity >= *count {
            ptr::copy_nonoverlapping(items.as_ptr(), to, items.len());
        }
    }
}

/// Returns whether it has depth.
unsafe fn note_frame(frame: xr::FrameEndInfo) -> bool {
    if frame.layer_count == 0 {
        return false;
    }
    let size = |image: xr::SwapchainSubImage| {
        [image.image_rect.extent.width, image.image_rect.extent.height]
    };
    // SAFETY: the game submits one projection layer, and chains only depth to its views.
    let eyes: Vec<_> = unsafe {
        let layer = *(*frame.layers).cast::<xr::CompositionLayerProjection>();
        let eye = |view: &xr::CompositionLayerProjectionView| {
            let depth = view.next.cast::<xr::CompositionLayerDepthInfoKHR>().as_ref();
            let depth = depth
                .map(|it| json!({"size": size(it.sub_image), "near": it.near_z, "far": it.far_z}));
            json!({"size": size(view.sub_image), "depth": depth})
        };
        slice::from_raw_parts(layer.views, layer.view_count as usize).iter().map(eye).collect()
    };
    orders::record("frames", &json!(eyes));
    eyes.iter().any(|eye| !eye["depth"].is_null())
}
