//! The headset: OpenXR in, haptics out. No other crate names OpenXR.

mod actions;
mod bindings;
mod extensions;
mod layout;
mod names;
mod probe;
mod rig;

use bevy::{
    app::PluginGroupBuilder, prelude::*, render::pipelined_rendering::PipelinedRenderingPlugin,
};
use bevy_mod_openxr::{
    add_xr_plugins, features::handtracking::HandTrackingPlugin, init::OxrInitPlugin, types::AppInfo,
};
use parapet_core::TuningApp;

pub use bindings::{Control, Profiles};
pub use layout::{Controller, Layout, StickTuning};
pub use probe::{Headset, NoHeadset, probe};

/// Makes Bevy's default plugins render to the headset.
pub fn headset_plugins(defaults: PluginGroupBuilder, headset: &Headset) -> PluginGroupBuilder {
    add_xr_plugins(defaults)
        .set(OxrInitPlugin {
            app_info: AppInfo { name: "Parapet".into(), ..default() },
            exts: headset.extensions.clone().into(),
            ..default()
        })
        .disable::<HandTrackingPlugin>()
        // It would draw each pose a frame after it was read.
        .disable::<PipelinedRenderingPlugin>()
}

/// The data alone, so that it can be checked with no headset.
pub fn data(app: &mut App) {
    app.add_tuning::<Profiles>().add_tuning::<StickTuning>();
}

/// Needs [`headset_plugins`].
pub fn plugin(app: &mut App) {
    app.add_plugins((data, actions::plugin, rig::plugin));
}
