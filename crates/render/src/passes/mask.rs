//! Fills an eye's depth where the lens shows nothing, so that nothing is shaded there.

use bevy::{
    asset::{embedded_asset, load_embedded_asset},
    core_pipeline::{
        Core3d, Core3dSystems,
        core_3d::{CORE_3D_DEPTH_FORMAT, main_opaque_pass_3d},
    },
    mesh::VertexBufferLayout,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        camera::ExtractedCamera,
        render_resource::*,
        renderer::{RenderContext, RenderDevice, ViewQuery},
        view::{ExtractedView, ViewDepthTexture},
    },
};

use crate::eye::HiddenArea;

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "mask.wgsl");
    let shader = load_embedded_asset!(app, "mask.wgsl");
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer
            .insert_resource(MaskPipeline(shader))
            .init_resource::<SpecializedRenderPipelines<MaskPipeline>>()
            .add_systems(Render, prepare_masks.in_set(RenderSystems::PrepareResources))
            .add_systems(
                Core3d,
                draw_mask.before(main_opaque_pass_3d).in_set(Core3dSystems::MainPass),
            );
    }
}

#[derive(Resource)]
struct MaskPipeline(Handle<Shader>);

impl SpecializedRenderPipeline for MaskPipeline {
    type Key = Msaa;

    fn specialize(&self, msaa: Msaa) -> RenderPipelineDescriptor {
        let corners = VertexBufferLayout::from_vertex_formats(
            VertexStepMode::Vertex,
            [VertexFormat::Float32x2],
        );
        RenderPipelineDescriptor {
            label: Some("hidden area".into()),
            vertex: VertexState { shader: self.0.clone(), buffers: vec![corners], ..default() },
            depth_stencil: Some(super::depth::overwriting(CORE_3D_DEPTH_FORMAT)),
            multisample: MultisampleState { count: msaa.samples(), ..default() },
            ..default()
        }
    }
}

#[derive(Component)]
struct PreparedMask {
    made_for: (HiddenArea, Mat4, Msaa),
    pipeline: CachedRenderPipelineId,
    corners: Buffer,
}

fn prepare_masks(
    mut commands: Commands,
    (device, cache, mask): (Res<RenderDevice>, Res<PipelineCache>, Res<MaskPipeline>),
    mut pipelines: ResMut<SpecializedRenderPipelines<MaskPipeline>>,
    eyes: Query<(Entity, &HiddenArea, &ExtractedView, &Msaa, Option<&PreparedMask>)>,
) {
    for (eye, hidden, view, &msaa, earlier) in &eyes {
        let made_for = (hidden.clone(), view.clip_from_view, msaa);
        if earlier.is_some_and(|it| it.made_for == made_for) {
            continue;
        }
        let on_screen =
            |at: &Vec2| view.clip_from_view.project_point3(at.extend(-1.0)).xy().to_array();
        let contents: Vec<_> =
            hidden.0.iter().flatten().flat_map(on_screen).flat_map(f32::to_le_bytes).collect();
        let (label, usage) = (Some("hidden area"), BufferUsages::VERTEX);
        commands.entity(eye).insert(PreparedMask {
            made_for,
            pipeline: pipelines.specialize(&cache, &mask, msaa),
            corners: device.create_buffer_with_data(&BufferInitDescriptor {
                label,
                contents: &contents,
                usage,
            }),
        });
    }
}

fn draw_mask(
    view: ViewQuery<(&PreparedMask, &ExtractedCamera, &ViewDepthTexture)>,
    cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    let (mask, camera, depth) = view.into_inner();
    let triangles = mask.made_for.0.0.len() as u32;
    let Some(pipeline) = cache.get_render_pipeline(mask.pipeline).filter(|_| triangles > 0) else {
        return;
    };
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("hidden area"),
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    camera.viewport.iter().for_each(|viewport| pass.set_camera_viewport(viewport));
    pass.set_render_pipeline(pipeline);
    pass.set_vertex_buffer(0, mask.corners.slice(..));
    pass.draw(0..3 * triangles, 0..1);
}
