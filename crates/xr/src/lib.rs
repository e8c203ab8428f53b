//! The headset: OpenXR in, haptics out. No other crate names OpenXR.
//!
//! bevy_mod_openxr supplies the Vulkan device, the swapchain's textures and the eye cameras. Its
//! plugins are not used, since they look for a headset only once and panic when a call fails.

mod actions;
mod bindings;
mod extensions;
mod fault;
mod frame;
mod gpu;
mod layout;
mod link;
mod manifest;
mod menu_hold;
mod names;
mod presence;
mod rig;
mod runtime;
mod search;
mod session;
mod tuning;

use bevy::prelude::*;
use bevy_mod_xr::{camera::XrCameraPlugin, session::XrSessionPlugin};
use parapet_core::data::TuningApp;

pub use bindings::{Control, Profiles};
pub use gpu::render_plugin;
pub use layout::{Controller, Layout, StickTuning};
pub use link::Link;
pub use manifest::active_runtime;
pub use menu_hold::MenuHold;
pub use runtime::{Headset, NoHeadset, Runtime, probe};
pub use tuning::HeadsetTuning;

/// Fills in the next frame's controls, while the headset is in use.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeadsetInput;

/// The data alone, so that it can be checked with no headset.
pub fn data(app: &mut App) {
    app.add_tuning::<Profiles>().add_tuning::<StickTuning>().add_tuning::<HeadsetTuning>();
}

/// Needs a [`Link`], and the renderer of [`render_plugin`] with no pipelining.
pub fn plugin(app: &mut App) {
    app.add_plugins((XrSessionPlugin { auto_handle: false }, XrCameraPlugin)).add_plugins((
        data,
        fault::plugin,
        link::plugin,
        session::plugin,
        frame::plugin,
        actions::plugin,
        rig::plugin,
    ));
}
