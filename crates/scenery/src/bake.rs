//! Works out a level's light, in the order: samples, bounces, charts, reflections.

use bevy::{
    prelude::*,
    tasks::{ParallelSlice, TaskPoolBuilder, available_parallelism},
};
use parapet_city::Lamp;

use crate::{
    cube::{CubeMap, texel_bytes},
    daylight::Daylight,
    finish::Finishes,
    layout::LightmapLayout,
    patch::Patch,
    tracer::RayTracer,
};

/// Patches in one thread's turn.
const BATCH: usize = 64;

pub struct BakeInput {
    pub lamps: Vec<(Lamp, Vec3)>,
    pub finishes: Finishes,
    pub daylight: Daylight,
    /// Reflections are of the view from above here.
    pub start: Vec3,
    /// Whether play goes on meanwhile, and so needs half the cores.
    pub shares_cores: bool,
}

pub struct Baked {
    /// Row by row: the light that falls on each texel, and the share of the sun that it sees.
    lightmap: Vec<Vec4>,
    pub reflections: CubeMap,
}

/// What every step of a bake reads.
pub(crate) struct BakeContext<'a> {
    pub layout: &'a LightmapLayout,
    pub input: &'a BakeInput,
    pub walls: RayTracer,
    pub everything: RayTracer,
    pub glowing: RayTracer,
    /// By surface.
    pub albedos: Vec<Vec3>,
    /// The range and place of each that is lit.
    pub lamps: Vec<(f32, Vec3)>,
    pub lamp_colour: Vec3,
    pub to_sun: Vec3,
    pub skylight: Box<dyn Fn(Vec3) -> Vec3 + Sync>,
}

impl LightmapLayout {
    /// It takes seconds, and gives up once it is not wanted.
    pub fn bake(&self, input: &BakeInput, is_wanted: impl Fn() -> bool + Sync) -> Option<Baked> {
        let context = BakeContext::new(self, input);
        let cores = available_parallelism().div_ceil(if input.shares_cores { 2 } else { 1 });
        // This thread works too.
        let pool = TaskPoolBuilder::new().num_threads(cores - 1).build();
        let samples = self.patches.par_chunk_map(&pool, BATCH, |_, patches| {
            is_wanted()
                .then(|| patches.iter().map(|patch| context.sample(patch)).collect::<Vec<_>>())
        });
        let samples = joined(samples)?;
        let light = context.bounce(&samples);
        let charts = self.patches.par_chunk_map(&pool, BATCH, |batch, patches| {
            let sampled = patches.iter().zip(&samples[batch * BATCH..]);
            let charts = sampled.map(|(patch, own)| context.chart(patch, own, &light.arriving));
            is_wanted().then(|| charts.collect::<Vec<_>>())
        });
        let mut lightmap = vec![Vec4::ZERO; self.size.element_product() as usize];
        for (patch, chart) in self.patches.iter().zip(joined(charts)?) {
            for (node, texel) in patch.texels.nodes().zip(chart) {
                lightmap[self.texel_of(patch, node)] = texel;
            }
        }
        Some(Baked { lightmap, reflections: context.probe(&light.leaving) })
    }

    fn texel_of(&self, patch: &Patch, node: UVec2) -> usize {
        ((patch.corner.y + node.y) * self.size.x + patch.corner.x + node.x) as usize
    }
}

fn joined<T>(batches: Vec<Option<Vec<T>>>) -> Option<Vec<T>> {
    Some(batches.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}

impl Baked {
    /// As `Rgba16Float`.
    pub fn lightmap_bytes(&self) -> Vec<u8> {
        self.lightmap.iter().copied().flat_map(texel_bytes).collect()
    }

    /// The texel nearest to a point on a block.
    pub fn light_on(&self, layout: &LightmapLayout, block: usize, point: Vec3) -> Vec4 {
        let patch = layout.patch_at(block, point);
        let node = patch.texels.place(patch.share_at(point)).round().as_uvec2();
        self.lightmap[layout.texel_of(patch, node)]
    }
}

impl<'a> BakeContext<'a> {
    fn new(layout: &'a LightmapLayout, input: &'a BakeInput) -> Self {
        let (daylight, walls) =
            (&input.daylight, RayTracer::new(layout, |it| !layout.is_slight(it)));
        let is_indoors =
            |at| walls.cast(at, Vec3::Y, layout.tuning.lamp_ceiling.0, usize::MAX).is_some();
        let lit = input.lamps.iter().filter(|(_, at)| daylight.is_dark || is_indoors(*at));
        let glows = |surface| input.finishes[surface].emission(daylight.is_dark) > 0.0;
        Self {
            layout,
            input,
            lamps: lit.map(|&(Lamp(range), at)| (range.0, at)).collect(),
            everything: RayTracer::new(layout, |block| input.finishes[block.surface].glow.0 == 0.0),
            glowing: RayTracer::new(layout, |block| glows(block.surface)),
            walls,
            albedos: input.finishes.iter().map(|finish| finish.albedo()).collect(),
            lamp_colour: daylight.lamps.linear(),
            to_sun: daylight.to_sun(),
            skylight: Box::new(daylight.skylight()),
        }
    }
}
