//! Each lamp's light, kept apart from the rest so that the lamp can go out.

use std::collections::HashMap;

use bevy::prelude::*;
use parapet_core::light::Lamp;

use crate::{
    bake::BakeContext,
    patch::Patch,
    samples::{Sample, above},
};

/// Less than this share of a lamp's light is not stored.
const FAINTEST: f32 = 5e-4;

/// For each lamp, by its index: the texels that it lights, and the share of its light on each.
pub struct Lamplight {
    pub(crate) lamps: Vec<(u16, Vec<(u32, f32)>)>,
    pub(crate) texels: usize,
}

impl Lamplight {
    /// Row by row.
    pub fn shares(&self, is_lit: impl Fn(u16) -> bool) -> Vec<f32> {
        let mut shares = vec![0.0; self.texels];
        for &(texel, share) in self.lamps.iter().filter(|it| is_lit(it.0)).flat_map(|it| &it.1) {
            shares[texel as usize] += share;
        }
        shares
    }

    /// As `R16Float`.
    pub fn bytes(&self, is_lit: impl Fn(u16) -> bool) -> Vec<u8> {
        self.shares(is_lit)
            .into_iter()
            .flat_map(|it| half::f16::from_f32(it).to_le_bytes())
            .collect()
    }
}

impl BakeContext<'_> {
    /// Every texel has a ray of its own, for sharp shadows. The bounce is once, and grey.
    /// `shades` has, for each texel, what the creases leave of any light.
    pub fn light_of(
        &self,
        lamp: &Lamp,
        samples: &[Vec<Sample>],
        shades: &[f32],
    ) -> Vec<(u32, f32)> {
        let is_near = |(patch, _): &(&Patch, _)| {
            let own = patch.pose.inverse() * lamp.at;
            own.distance(own.clamp(-patch.half, patch.half)) < lamp.range
        };
        let near: Vec<_> = self.layout.patches.iter().zip(samples).filter(is_near).collect();
        let mut leaving = HashMap::new();
        for &(patch, samples) in &near {
            let albedo = self.albedos[self.layout.blocks[patch.block].0.surface as usize];
            for (nth, sample) in samples.iter().enumerate().filter(|it| !it.1.is_buried) {
                let direct = self.direct(lamp, (sample.point, sample.normal), patch.block);
                if direct > 0.0 {
                    leaving.insert(
                        (patch.first_sample + nth) as u32,
                        direct * albedo.element_sum() / 3.0,
                    );
                }
            }
        }
        let mut lit = Vec::new();
        for (patch, samples) in near {
            let received = |sample: &Sample| {
                let seen: f32 = sample.sees.iter().filter_map(|it| leaving.get(it)).sum();
                seen / f32::from(patch.rays) * self.layout.tuning.lamp_bounce.0
            };
            let mut bounced: Vec<_> = samples.iter().map(received).collect();
            patch.samples.blur(&mut bounced, |index, axis| samples[index].is_linked[axis]);
            let light = self.chart_lamp(lamp, patch, samples, &bounced);
            let texels = patch.texels.nodes().map(|node| self.layout.texel_of(patch, node));
            let shaded =
                texels.zip(light).map(|(texel, light)| (texel as u32, light * shades[texel]));
            lit.extend(shaded.filter(|it| it.1 > FAINTEST));
        }
        lit
    }

    fn chart_lamp(
        &self,
        lamp: &Lamp,
        patch: &Patch,
        samples: &[Sample],
        bounced: &[f32],
    ) -> Vec<f32> {
        let texel = |node| {
            let share = patch.texels.share(node);
            let place = above(patch, share);
            let fading = 1.0 - (place.0.distance(lamp.at) / lamp.range).powi(4);
            if fading <= 0.0 {
                return (0.0, 0.0);
            }
            let has_bounce = patch.samples.around(share).iter().any(|it| bounced[it.0] > FAINTEST);
            let weights = has_bounce.then(|| self.weights(patch, samples, share));
            let bounce: f32 =
                weights.iter().flatten().map(|&(index, weight)| bounced[index] * weight).sum();
            (self.direct(lamp, place, patch.block), bounce * fading)
        };
        let (mut direct, bounce): (Vec<_>, Vec<_>) = patch.texels.nodes().map(texel).unzip();
        patch.texels.blur(&mut direct, |_, _| true);
        direct.into_iter().zip(bounce).map(|(direct, bounce)| direct + bounce).collect()
    }

    fn direct(&self, lamp: &Lamp, (point, normal): (Vec3, Vec3), own: usize) -> f32 {
        let strength = lamp.strength_at(point) * (lamp.at - point).normalize_or_zero().dot(normal);
        if strength > FAINTEST && self.walls.is_clear(point, lamp.at, own) { strength } else { 0.0 }
    }
}
