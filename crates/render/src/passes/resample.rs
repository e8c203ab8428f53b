//! Fills one picture from part of another.

use bevy::{
    asset::{embedded_asset, load_embedded_asset},
    core_pipeline::FullscreenShader,
    ecs::system::SystemParam,
    prelude::*,
    render::{
        RenderApp, RenderStartup,
        render_resource::{binding_types::*, *},
        renderer::{RenderContext, RenderDevice, RenderQueue},
    },
};

/// Those of windows. They are compiled at the start, since play may need them at any moment.
const USUAL_FORMATS: [TextureFormat; 2] =
    [TextureFormat::Rgba8UnormSrgb, TextureFormat::Bgra8UnormSrgb];

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "resample.wgsl");
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(RenderStartup, init_pipeline);
    }
}

/// `resample.wgsl` has the same fields.
#[derive(ShaderType, Default)]
pub struct Mapping {
    /// A projective map, between coordinates that run from 0 to 1 over the target and what is drawn.
    pub source_from_target: Mat3,
    pub drawn: Vec2,
}

#[derive(Resource)]
struct ResamplePipeline {
    layout: BindGroupLayoutDescriptor,
    sampler: Sampler,
    vertex: VertexState,
    fragment: Handle<Shader>,
}

fn init_pipeline(
    mut commands: Commands,
    (device, cache): (Res<RenderDevice>, Res<PipelineCache>),
    (server, fullscreen): (Res<AssetServer>, Res<FullscreenShader>),
) {
    let entries = (
        texture_2d(TextureSampleType::Float { filterable: true }),
        sampler(SamplerBindingType::Filtering),
        uniform_buffer::<Mapping>(false),
    );
    let (mag_filter, min_filter) = (FilterMode::Linear, FilterMode::Linear);
    let pipeline = ResamplePipeline {
        layout: BindGroupLayoutDescriptor::new(
            "resample",
            &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries),
        ),
        sampler: device.create_sampler(&SamplerDescriptor { mag_filter, min_filter, ..default() }),
        vertex: fullscreen.to_vertex_state(),
        fragment: load_embedded_asset!(&*server, "resample.wgsl"),
    };
    let mut variants = SpecializedRenderPipelines::default();
    for format in USUAL_FORMATS {
        variants.specialize(&cache, &pipeline, format);
    }
    commands.insert_resource(variants);
    commands.insert_resource(pipeline);
}

impl SpecializedRenderPipeline for ResamplePipeline {
    type Key = TextureFormat;

    fn specialize(&self, format: TextureFormat) -> RenderPipelineDescriptor {
        let (shader, targets) = (self.fragment.clone(), vec![Some(format.into())]);
        RenderPipelineDescriptor {
            label: Some("resample".into()),
            layout: vec![self.layout.clone()],
            vertex: self.vertex.clone(),
            fragment: Some(FragmentState { shader, targets, ..default() }),
            ..default()
        }
    }
}

/// Each system that has one can use it once a frame.
#[derive(SystemParam)]
pub struct Resampler<'w, 's> {
    pipeline: Res<'w, ResamplePipeline>,
    variants: ResMut<'w, SpecializedRenderPipelines<ResamplePipeline>>,
    cache: Res<'w, PipelineCache>,
    queue: Res<'w, RenderQueue>,
    mapping: Local<'s, UniformBuffer<Mapping>>,
    context: RenderContext<'w, 's>,
}

impl Resampler<'_, '_> {
    pub fn draw(
        &mut self,
        (source, mapping): (&TextureView, Mapping),
        (target, format): (RenderPassColorAttachment, TextureFormat),
    ) {
        let device = self.context.render_device();
        self.mapping.set(mapping);
        self.mapping.write_buffer(device, &self.queue);
        let inputs = device.create_bind_group(
            "resample",
            &self.cache.get_bind_group_layout(&self.pipeline.layout),
            &BindGroupEntries::sequential((source, &self.pipeline.sampler, &*self.mapping)),
        );
        let variant = self.variants.specialize(&self.cache, &self.pipeline, format);
        let mut pass = self.context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("resample"),
            color_attachments: &[Some(target)],
            ..default()
        });
        if let Some(pipeline) = self.cache.get_render_pipeline(variant) {
            pass.set_render_pipeline(pipeline);
            pass.set_bind_group(0, &inputs, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
