//! The parts of Bevy that the game uses, set up for a small scene that must be drawn quickly.
//! `docs/rendering.md` has the reasons.

use bevy::{
    anti_alias::AntiAliasPlugin,
    app::PluginGroupBuilder,
    diagnostic::DiagnosticsPlugin,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    light::cluster::GlobalClusterSettings,
    pbr::PbrPlugin,
    post_process::PostProcessPlugin,
    prelude::*,
    render::{
        RenderApp, RenderPlugin, RenderStartup,
        batching::gpu_preprocessing::{GpuPreprocessingMode, GpuPreprocessingSupport},
        init_gpu_resource,
        pipelined_rendering::PipelinedRenderingPlugin,
    },
    sprite_render::{SpriteAssetEvents, SpriteRenderPlugin, extract_sprite_events},
};

pub fn engine_plugins(renderer: RenderPlugin) -> PluginGroupBuilder {
    let pbr = PbrPlugin {
        add_default_deferred_lighting_plugin: false,
        use_gpu_instance_buffer_builder: false,
        ..default()
    };
    DefaultPlugins
        .set(renderer)
        .set(pbr)
        // Pipelining would draw each pose, and each move of the mouse, a frame after it was read.
        .disable::<PipelinedRenderingPlugin>()
        .disable::<AntiAliasPlugin>()
        .disable::<DiagnosticsPlugin>()
        .disable::<PostProcessPlugin>()
        .disable::<SpriteRenderPlugin>()
        .add(SmallScenePlugin)
}

struct SmallScenePlugin;

impl Plugin for SmallScenePlugin {
    fn build(&self, app: &mut App) {
        if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
            let draw_directly = |mut it: ResMut<GpuPreprocessingSupport>| {
                it.max_supported_mode = GpuPreprocessingMode::None
            };
            renderer
                .add_systems(
                    RenderStartup,
                    draw_directly.after(init_gpu_resource::<GpuPreprocessingSupport>),
                )
                // The interface needs this one part of the sprites' renderer.
                .init_resource::<SpriteAssetEvents>()
                .add_systems(ExtractSchedule, extract_sprite_events);
        }
    }

    /// By now every plugin has made its schedules and settings.
    fn cleanup(&self, app: &mut App) {
        if let Some(mut clusters) = app.world_mut().get_resource_mut::<GlobalClusterSettings>() {
            clusters.gpu_clustering = None;
        }
        for app in app.sub_apps_mut().iter_mut() {
            run_on_one_thread(app.world_mut());
        }
    }
}

/// Most systems take less time than waking a thread for them does.
fn run_on_one_thread(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        let is_extract = schedule.label() == ExtractSchedule.intern();
        // The renderer applies that one's commands itself.
        schedule.set_executor(SingleThreadedExecutor::new()).set_apply_final_deferred(!is_extract);
    }
}
