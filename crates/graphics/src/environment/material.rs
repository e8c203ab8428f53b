//! The one material of all blocks, which `scenery.wgsl` draws.

use bevy::{
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use parapet_core::light::Lamp;
use parapet_scenery::{Daylight, Finishes};

use super::{noise::NoiseTexture, sky::SkyLighting};
use crate::vertex::{CHART, PLACE};

const MOST_SURFACES: usize = 32;

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<SceneryMaterial>::default());
}

/// `paint.wgsl` has the same fields, and explains them.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub struct SceneryMaterial {
    #[uniform(0)]
    colours: [Vec4; MOST_SURFACES],
    #[uniform(0)]
    grids: [Vec4; MOST_SURFACES],
    #[uniform(0)]
    traits: [Vec4; MOST_SURFACES],
    #[uniform(0)]
    from_above: Vec3,
    #[uniform(0)]
    pub baked: f32,
    #[uniform(0)]
    from_around: Vec3,
    #[uniform(0)]
    lit_windows: f32,
    #[uniform(0)]
    from_below: Vec3,
    #[uniform(0)]
    wetness: f32,
    #[uniform(0)]
    haze: f32,
    #[uniform(0)]
    lamps: Vec3,
    #[uniform(0)]
    pub has_lights: f32,
    #[uniform(0)]
    pub torch: Vec4,
    #[uniform(0)]
    pub dark_lamps: [UVec4; Lamp::MOST / 128],
    #[texture(1)]
    #[sampler(2)]
    pub lightmap: Option<Handle<Image>>,
    #[texture(3)]
    #[sampler(4)]
    noise: Handle<Image>,
    #[texture(5, dimension = "cube")]
    #[sampler(6)]
    sky: Handle<Image>,
    #[texture(7, dimension = "cube")]
    pub reflections: Handle<Image>,
    #[texture(8)]
    pub lamp_map: Option<Handle<Image>>,
}

impl SceneryMaterial {
    /// Lit evenly, until the level's own light is ready.
    pub fn new(
        finishes: &Finishes,
        daylight: &Daylight,
        sky_lighting: &SkyLighting,
        noise: &NoiseTexture,
    ) -> Self {
        let [mut colours, mut grids, mut traits] = [[Vec4::ZERO; MOST_SURFACES]; 3];
        for (nth, finish) in finishes.iter().enumerate() {
            let (cell, line, glow) = (finish.cell, finish.line, finish.emission(daylight.is_dark));
            colours[nth] = finish.colour.linear().extend(finish.roughness.0);
            grids[nth] = Vec4::new(cell.0.0, cell.1.0, line.0.0, line.1.0);
            traits[nth] =
                Vec4::new((finish.pattern as u8).into(), finish.mottle.0, finish.sheen.0, glow);
        }
        Self {
            colours,
            grids,
            traits,
            from_above: daylight.from_above.linear(),
            from_around: daylight.from_around.linear(),
            from_below: daylight.from_below.linear(),
            baked: 0.0,
            lit_windows: daylight.lit_windows.0,
            wetness: daylight.wetness.0,
            haze: daylight.visibility.0.max(1.0).recip(),
            lamps: daylight.lamps.linear(),
            has_lights: 0.0,
            torch: Vec4::W,
            dark_lamps: default(),
            lightmap: None,
            lamp_map: None,
            noise: noise.0.clone(),
            sky: sky_lighting.sky.clone(),
            reflections: sky_lighting.sky.clone(),
        }
    }
}

impl Material for SceneryMaterial {
    fn vertex_shader() -> ShaderRef {
        "shaders/scenery.wgsl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn specialize(
        _: &MaterialPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let own =
            layout.0.get_layout(&[PLACE.at_shader_location(10), CHART.at_shader_location(11)])?;
        pipeline.vertex.buffers[0].attributes.extend(own.attributes);
        Ok(())
    }
}
