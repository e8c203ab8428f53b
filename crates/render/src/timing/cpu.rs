//! The CPU's time for a frame: from its start until it is submitted, less any wait for the display.

use std::time::{Duration, Instant};

use bevy::{
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderSystems,
        renderer::{RenderGraph, RenderGraphSystems},
        view::prepare_windows,
    },
    time::TimeSystems,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(FrameStart(Instant::now()))
        .add_systems(First, note_start.before(TimeSystems));
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let pause = |mut clock: ResMut<CpuClock>| clock.pause();
        let resume = |mut clock: ResMut<CpuClock>| clock.resume();
        let round_vsync = (pause.before(prepare_windows), resume.after(prepare_windows));
        renderer
            .init_resource::<CpuClock>()
            .add_systems(ExtractSchedule, start)
            .add_systems(Render, round_vsync.in_set(RenderSystems::PrepareViews))
            .add_systems(RenderGraph, stop.after(RenderGraphSystems::Submit));
    }
}

#[derive(Resource)]
struct FrameStart(Instant);

/// A stopwatch, in the renderer.
#[derive(Resource, Default)]
pub struct CpuClock {
    running_since: Option<Instant>,
    so_far: Duration,
    pub(super) last_frame: Duration,
}

impl CpuClock {
    pub fn pause(&mut self) {
        self.so_far += self.running_since.take().map(|it| it.elapsed()).unwrap_or_default();
    }

    pub fn resume(&mut self) {
        self.running_since = Some(Instant::now());
    }
}

fn note_start(mut start: ResMut<FrameStart>) {
    start.0 = Instant::now();
}

fn start(start: Extract<Res<FrameStart>>, mut clock: ResMut<CpuClock>) {
    (clock.running_since, clock.so_far) = (Some(start.0), Duration::ZERO);
}

fn stop(mut clock: ResMut<CpuClock>) {
    clock.pause();
    clock.last_frame = clock.so_far;
}
