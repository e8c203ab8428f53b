//! Times each frame, and reports it as a `FrameTiming` once the next has begun.

mod cpu;
mod gpu;

use bevy::{
    prelude::*,
    render::{MainWorld, RenderApp, renderer::RenderAdapterInfo},
};
use parapet_core::{
    level::Loading,
    timing::{FrameTiming, Hardware},
};

use crate::{adaptive::AdaptiveQuality, eye::Eye, passes::Upscaled, tuning::RenderTuning};

pub use cpu::CpuClock;
pub use gpu::GpuClock;

pub fn plugin(app: &mut App) {
    app.add_plugins((cpu::plugin, gpu::plugin));
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(ExtractSchedule, report_frame);
        app.add_systems(Last, describe_hardware);
    }
}

/// Present while a headset paces the frames. In seconds.
#[derive(Resource, Clone, Copy)]
pub struct HeadsetPace {
    /// Of the display itself, even while the runtime takes only every other frame.
    pub period: f32,
    /// From when the last frame was to be shown to when this one is.
    pub interval: f32,
}

/// It was the last frame's work that decided how long after it this one came.
fn report_frame(cpu: Res<CpuClock>, mut game: ResMut<MainWorld>) {
    let tuning = game.resource::<RenderTuning>();
    let HeadsetPace { period, interval } = game.get_resource().copied().unwrap_or(HeadsetPace {
        period: tuning.flat_rate.0.recip(),
        interval: game.resource::<Time<Real>>().delta_secs(),
    });
    let &AdaptiveQuality { resolution, detail } = game.resource();
    let timing = FrameTiming {
        period,
        interval,
        is_late: interval > period * tuning.late_after.0,
        cpu: cpu.last_frame.as_secs_f32(),
        gpu: game.resource::<GpuClock>().latest(),
        resolution,
        detail,
    };
    if !game.resource::<Loading>().is_on() {
        game.write_message(timing);
    }
}

fn describe_hardware(
    adapter: Res<RenderAdapterInfo>,
    cameras: Query<&Camera, Or<(With<Eye>, With<Upscaled>)>>,
    (mut hardware, mut described): (ResMut<Hardware>, Local<Vec<UVec2>>),
) {
    let sizes =
        || cameras.iter().filter(|it| it.is_active).filter_map(Camera::physical_target_size);
    if sizes().ne(described.iter().copied()) {
        *described = sizes().collect();
        let sizes: Vec<_> = sizes().map(|size| format!("{} x {}", size.x, size.y)).collect();
        let (name, driver, version) = (&adapter.name, &adapter.driver, &adapter.driver_info);
        hardware.0 = format!("{name}, {driver} {version}, {}", sizes.join(" and "));
    }
}
