//! Works out a level's light, in the order: samples, bounces, charts, lamps, reflections.

use bevy::{
    prelude::*,
    tasks::{ParallelSlice, TaskPoolBuilder, available_parallelism},
};
use parapet_core::light::Lamp;

use crate::{
    cube::{CubeMap, texel_bytes},
    daylight::Daylight,
    finish::Finishes,
    lamplight::Lamplight,
    layout::LightmapLayout,
    patch::Patch,
    tracer::RayTracer,
};

/// Patches in one thread's turn.
const BATCH: usize = 64;

pub struct BakeInput {
    pub lamps: Vec<Lamp>,
    pub finishes: Finishes,
    pub daylight: Daylight,
    /// Reflections are of the view from above here.
    pub start: Vec3,
    /// Whether play goes on meanwhile, and so needs half the cores.
    pub shares_cores: bool,
}

pub struct Baked {
    /// Row by row: the light that falls on each texel but for lamps, and the share of the sun that it sees.
    lightmap: Vec<Vec4>,
    pub lamplight: Lamplight,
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
    /// Those that matter in this weather.
    pub lamps: Vec<Lamp>,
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
        let mut shades = vec![1.0; lightmap.len()];
        for (patch, chart) in self.patches.iter().zip(joined(charts)?) {
            for (node, texel) in patch.texels.nodes().zip(chart) {
                let nth = self.texel_of(patch, node);
                (lightmap[nth], shades[nth]) = texel;
            }
        }
        let lamps = context.lamps.par_chunk_map(&pool, 1, |_, lamps| {
            let lit = lamps.iter().map(|it| (it.index, context.light_of(it, &samples, &shades)));
            is_wanted().then(|| lit.collect::<Vec<_>>())
        });
        let lamplight = Lamplight { lamps: joined(lamps)?, texels: lightmap.len() };
        Some(Baked { lightmap, lamplight, reflections: context.probe(&light.leaving) })
    }

    /// The index of the one that is nearest to a point on a block.
    pub fn texel_at(&self, block: usize, point: Vec3) -> usize {
        let patch = self.patch_at(block, point);
        self.texel_of(patch, patch.texels.place(patch.share_at(point)).round().as_uvec2())
    }

    pub(crate) fn texel_of(&self, patch: &Patch, node: UVec2) -> usize {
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

    pub fn light_on(&self, texel: usize) -> Vec4 {
        self.lightmap[texel]
    }
}

impl<'a> BakeContext<'a> {
    fn new(layout: &'a LightmapLayout, input: &'a BakeInput) -> Self {
        let (daylight, walls) =
            (&input.daylight, RayTracer::new(layout, |it| !layout.is_slight(it)));
        let is_indoors =
            |at| walls.cast(at, Vec3::Y, layout.tuning.lamp_ceiling.0, usize::MAX).is_some();
        let lit = input.lamps.iter().filter(|lamp| daylight.is_dark || is_indoors(lamp.at));
        let glows = |surface| input.finishes[surface].emission(daylight.is_dark) > 0.0;
        Self {
            layout,
            input,
            lamps: lit.copied().collect(),
            everything: RayTracer::new(layout, |block| input.finishes[block.surface].glow.0 == 0.0),
            glowing: RayTracer::new(layout, |block| glows(block.surface) && block.lamp.is_none()),
            walls,
            albedos: input.finishes.iter().map(|finish| finish.albedo()).collect(),
            to_sun: daylight.to_sun(),
            skylight: Box::new(daylight.skylight()),
        }
    }
}
