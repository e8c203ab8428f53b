//! Passes light from sample to sample, along the rays that were traced once.

use bevy::prelude::*;

use crate::{bake::BakeContext, patch::Patch, samples::Sample};

/// For each sample, in the layout's order.
pub struct SampleLight {
    /// All that falls on it but the sun, which the shader adds.
    pub arriving: Vec<Vec3>,
    pub leaving: Vec<Vec3>,
}

impl BakeContext<'_> {
    pub fn bounce(&self, samples: &[Vec<Sample>]) -> SampleLight {
        let count = samples.iter().map(Vec::len).sum();
        let mut light = SampleLight { arriving: Vec::new(), leaving: vec![Vec3::ZERO; count] };
        let (sun, indoors) =
            (self.input.daylight.sun.linear(), self.input.daylight.indoors.linear());
        for _ in 0..=self.layout.tuning.bounces {
            let mut next = SampleLight { arriving: Vec::new(), leaving: Vec::new() };
            for (patch, samples) in self.layout.patches.iter().zip(samples) {
                let arriving = gather(patch, samples, &light.leaving);
                let albedo = self.albedos[self.layout.blocks[patch.block].0.surface as usize];
                next.leaving.extend(samples.iter().zip(&arriving).map(|(sample, &light)| {
                    albedo * (light + sun * sample.facing_sun * f32::from(sample.sees_sun))
                }));
                next.arriving.extend(arriving);
            }
            light = next;
        }
        // An eye would adapt to a dim room, and a screen's exposure does not.
        for light in &mut light.arriving {
            *light += indoors * (-light.length() / (2.0 * indoors.length() + f32::EPSILON)).exp();
        }
        light
    }
}

fn gather(patch: &Patch, samples: &[Sample], leaving: &[Vec3]) -> Vec<Vec3> {
    let received = |sample: &Sample| {
        let bounced: Vec3 = sample.sees.iter().map(|&other| leaving[other as usize]).sum();
        sample.direct + bounced / f32::from(patch.rays)
    };
    let mut arriving: Vec<_> = samples.iter().map(received).collect();
    if samples.len() > 1 {
        patch.samples.blur(&mut arriving, |index, axis| samples[index].is_linked[axis]);
        let open = samples.iter().filter(|sample| !sample.is_buried).count();
        let mean = arriving.iter().sum::<Vec3>() / open.max(1) as f32;
        for (light, _) in arriving.iter_mut().zip(samples).filter(|(_, it)| it.is_buried) {
            *light = mean;
        }
    }
    arriving
}
