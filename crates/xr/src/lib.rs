//! The headset: OpenXR in, haptics out. No other crate names OpenXR.
//!
//! bevy_mod_openxr supplies the Vulkan device, the swapchain's textures and the eye cameras. Its
//! plugins are not used, since they look for a headset only once and panic when a call fails.

mod actions;
mod bindings;
mod depth;
mod extensions;
mod eyes;
mod fault;
mod frame;
mod gpu;
mod layer;
mod layout;
mod lifecycle;
mod link;
mod manifest;
mod menu_hold;
mod names;
mod presence;
mod refresh;
mod rig;
mod runtime;
mod search;
mod session;
mod swapchain;
mod tuning;

use bevy::prelude::*;
use bevy_mod_xr::{camera::XrCameraPlugin, session::XrSessionPlugin};
use parapet_core::data::TuningApp;

pub use actions::HeadsetInput;
pub use bindings::{Control, InteractionProfiles};
pub use gpu::render_plugin;
pub use layout::{Controller, ControllerLayout, StickTuning};
pub use link::HeadsetLink;
pub use manifest::active_runtime;
pub use menu_hold::MenuHold;
pub use runtime::{Headset, NoHeadset, Runtime, probe};
pub use tuning::HeadsetTuning;

/// The data alone, so that it can be checked with no headset.
pub fn data(app: &mut App) {
    app.add_tuning::<InteractionProfiles>()
        .add_tuning::<StickTuning>()
        .add_tuning::<HeadsetTuning>();
}

/// Needs a [`HeadsetLink`], [`parapet_render::plugin`], and the renderer of [`render_plugin`].
pub fn plugin(app: &mut App) {
    app.add_plugins((XrSessionPlugin { auto_handle: false }, XrCameraPlugin)).add_plugins((
        data,
        fault::plugin,
        lifecycle::plugin,
        session::plugin,
        frame::plugin,
        actions::plugin,
        rig::plugin,
        eyes::plugin,
        refresh::plugin,
    ));
}
