//! Copies an eye's depth to where the runtime can reproject by it. That is done before anything
//! blended is drawn, since labels that show through walls write a false depth.

use bevy::{
    asset::{embedded_asset, load_embedded_asset},
    core_pipeline::{
        Core3d, FullscreenShader,
        core_3d::{main_opaque_pass_3d, main_transparent_pass_3d},
    },
    prelude::*,
    render::{
        RenderApp,
        camera::ExtractedCamera,
        render_resource::{binding_types::*, *},
        renderer::{RenderContext, ViewQuery},
        view::ViewDepthTexture,
    },
};

use crate::eye::DepthTarget;

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "depth.wgsl");
    let fragment = load_embedded_asset!(app, "depth.wgsl");
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let vertex = renderer.world().resource::<FullscreenShader>().to_vertex_state();
        renderer
            .insert_resource(DepthPipeline { vertex, fragment })
            .init_resource::<SpecializedRenderPipelines<DepthPipeline>>()
            .add_systems(
                Core3d,
                copy_depth.after(main_opaque_pass_3d).before(main_transparent_pass_3d),
            );
    }
}

/// Writes depth with no test.
pub fn overwriting(format: TextureFormat) -> DepthStencilState {
    DepthStencilState {
        format,
        depth_write_enabled: Some(true),
        depth_compare: Some(CompareFunction::Always),
        stencil: default(),
        bias: default(),
    }
}

#[derive(Resource)]
struct DepthPipeline {
    vertex: VertexState,
    fragment: Handle<Shader>,
}

fn layout(is_multisampled: bool) -> BindGroupLayoutDescriptor {
    let source = if is_multisampled { texture_depth_2d_multisampled() } else { texture_depth_2d() };
    BindGroupLayoutDescriptor::new(
        "depth copy",
        &BindGroupLayoutEntries::single(ShaderStages::FRAGMENT, source),
    )
}

impl SpecializedRenderPipeline for DepthPipeline {
    type Key = (bool, TextureFormat);

    fn specialize(&self, (is_multisampled, format): Self::Key) -> RenderPipelineDescriptor {
        let shader_defs = is_multisampled.then(|| "MULTISAMPLED".into()).into_iter().collect();
        RenderPipelineDescriptor {
            label: Some("depth copy".into()),
            layout: vec![layout(is_multisampled)],
            vertex: self.vertex.clone(),
            fragment: Some(FragmentState {
                shader: self.fragment.clone(),
                shader_defs,
                ..default()
            }),
            depth_stencil: Some(overwriting(format)),
            ..default()
        }
    }
}

fn copy_depth(
    view: ViewQuery<(&DepthTarget, &ExtractedCamera, &ViewDepthTexture)>,
    (cache, copy): (Res<PipelineCache>, Res<DepthPipeline>),
    mut pipelines: ResMut<SpecializedRenderPipelines<DepthPipeline>>,
    mut context: RenderContext,
) {
    let (target, camera, depth) = view.into_inner();
    let is_multisampled = depth.texture.sample_count() > 1;
    let pipeline = pipelines.specialize(&cache, &copy, (is_multisampled, target.format));
    let layout = cache.get_bind_group_layout(&layout(is_multisampled));
    let source = context.render_device().create_bind_group(
        "depth copy",
        &layout,
        &BindGroupEntries::single(depth.view()),
    );
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("depth copy"),
        depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
            view: &target.view,
            depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Store }),
            stencil_ops: None,
        }),
        ..default()
    });
    // Until it is compiled, everything is infinitely far off, as it is with no depth at all.
    if let Some(pipeline) = cache.get_render_pipeline(pipeline) {
        camera.viewport.iter().for_each(|viewport| pass.set_camera_viewport(viewport));
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, &source, &[]);
        pass.draw(0..3, 0..1);
    }
}
