//! Tells the game how far the renderer has got with compiling shaders.

use bevy::{
    prelude::*,
    render::{MainWorld, RenderApp, render_resource::PipelineCache},
};
use parapet_core::level::Loading;

pub fn plugin(app: &mut App) {
    app.init_resource::<PipelineStats>();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(ExtractSchedule, count_pipelines);
    }
}

/// Counts of the renderer's pipelines.
#[derive(Resource, Default)]
pub struct PipelineStats {
    pub all: usize,
    /// Those that were first asked for in play, because no `ShaderWarmup` covered them.
    pub late: usize,
    pub(super) are_compiling: bool,
}

fn count_pipelines(cache: Res<PipelineCache>, mut game: ResMut<MainWorld>) {
    let mut loading = game.resource_mut::<Loading>();
    let are_compiling = cache.waiting_pipelines().next().is_some();
    if are_compiling {
        loading.wait();
    }
    let is_late = !loading.is_on();
    let mut shaders = game.resource_mut::<PipelineStats>();
    shaders.are_compiling = are_compiling;
    for new in cache.pipelines().skip(shaders.all) {
        shaders.all += 1;
        if is_late {
            shaders.late += 1;
            debug!("A shader is compiled in play: {:?}", new.descriptor);
        }
    }
}
