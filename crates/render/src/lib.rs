//! How a frame is drawn, whatever is in it: which parts of Bevy run, the passes that a headset's
//! eyes need, the frame's timing, and quality that adapts to it. `docs/rendering.md` explains.

mod adaptive;
mod engine;
mod eye;
mod passes;
mod shadows;
mod spectator;
mod timing;
mod tuning;
mod upload;

use bevy::prelude::*;
use parapet_core::data::TuningApp;

pub use adaptive::{AdaptQuality, AdaptiveQuality};
pub use engine::engine_plugins;
pub use eye::{DepthTarget, Eye, HiddenArea};
pub use passes::Upscaled;
pub use spectator::Spectator;
pub use timing::{CpuClock, GpuClock, HeadsetPace};
pub use upload::GradualUploads;

/// The data alone, so that it can be checked with no window.
pub fn data(app: &mut App) {
    app.add_tuning::<tuning::RenderTuning>();
}

/// Needs [`engine_plugins`], and a `Loading` resource.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        data,
        adaptive::plugin,
        eye::plugin,
        passes::plugin,
        shadows::plugin,
        spectator::plugin,
        timing::plugin,
        upload::plugin,
    ));
}
