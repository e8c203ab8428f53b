//! A lower resolution on the flat screen: the scene is drawn in a corner of its picture and then
//! stretched over the rest, before any text is.

use bevy::{
    camera::MainPassResolutionOverride,
    core_pipeline::{Core3d, Core3dSystems},
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        extract_component::{ExtractComponent, ExtractComponentPlugin},
        render_resource::RenderPassColorAttachment,
        renderer::ViewQuery,
        view::{ExtractedView, ViewTarget},
    },
};

use super::resample::{Mapping, Resampler};
use crate::adaptive::AdaptiveQuality;

pub fn plugin(app: &mut App) {
    app.add_plugins(ExtractComponentPlugin::<Upscaled>::default());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let shrink =
            shrink.after(RenderSystems::ExtractCommands).before(RenderSystems::CreateViews);
        renderer
            .add_systems(Render, shrink)
            .add_systems(Core3d, stretch.in_set(Core3dSystems::EarlyPostProcess));
    }
}

/// A camera whose resolution adapts, with no runtime to stretch its picture for it.
#[derive(Component, ExtractComponent, Clone, Default)]
pub struct Upscaled;

fn shrink(
    mut commands: Commands,
    quality: Res<AdaptiveQuality>,
    mut views: Query<(Entity, &mut ExtractedView), With<Upscaled>>,
) {
    for (entity, mut view) in &mut views {
        let Some(size) = quality.reduced(view.viewport.zw()) else {
            commands.entity(entity).remove::<MainPassResolutionOverride>();
            continue;
        };
        // Shaders find a pixel's lights by the viewport, and not by the override.
        (view.viewport.z, view.viewport.w) = size.into();
        commands.entity(entity).insert(MainPassResolutionOverride(size));
    }
}

fn stretch(view: ViewQuery<(&MainPassResolutionOverride, &ViewTarget)>, mut resampler: Resampler) {
    let (drawn, picture) = view.into_inner();
    let pictures = picture.post_process_write();
    let mapping = Mapping { source_from_target: Mat3::IDENTITY, drawn: drawn.as_vec2() };
    let target = RenderPassColorAttachment {
        view: pictures.destination,
        depth_slice: None,
        resolve_target: None,
        ops: default(),
    };
    resampler.draw((pictures.source, mapping), (target, picture.main_texture_format()));
}
