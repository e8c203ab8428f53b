//! The parts of Bevy that the game uses, set up for a small scene that must be drawn quickly.
//! `docs/rendering.md` has the reasons.

use bevy::{
    anti_alias::AntiAliasPlugin,
    app::PluginGroupBuilder,
    diagnostic::DiagnosticsPlugin,
    ecs::schedule::{ScheduleCleanupPolicy, ScheduleLabel, SingleThreadedExecutor},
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
    transform::systems::{mark_dirty_trees, propagate_parent_transforms},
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
        let mark = mark_changed_trees
            .in_set(TransformSystems::Propagate)
            .before(propagate_parent_transforms);
        app.add_systems(PostUpdate, mark);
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
        app.remove_systems_in_set(
            PostUpdate,
            mark_dirty_trees,
            ScheduleCleanupPolicy::RemoveSystemsOnly,
        )
        .expect("the transform plugin has added it");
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

/// Takes the place of Bevy's, which hands every moved entity to other threads through channels.
fn mark_changed_trees(
    moved: Query<Entity, Or<(Changed<Transform>, Changed<ChildOf>, Added<GlobalTransform>)>>,
    mut orphans: RemovedComponents<ChildOf>,
    mut nodes: Query<(&mut TransformTreeChanged, Option<&ChildOf>)>,
) {
    for entity in moved.iter().chain(orphans.read()) {
        let mut next = Some(entity);
        while let Some((mut tree, parent)) = next.and_then(|it| nodes.get_mut(it).ok()) {
            // One that is new counts as changed, though its ancestors have not been marked.
            let is_marked = tree.is_changed() && !tree.is_added();
            tree.set_changed();
            next = parent.map(ChildOf::parent).filter(|_| !is_marked);
        }
    }
}
