//! Spreads the light of a patch's samples over its texels, without letting it under a wall.

use bevy::prelude::*;

use crate::{
    bake::BakeContext,
    patch::{Form, Patch},
    samples::{Sample, above},
};

/// The weight left to a sample that a texel cannot see, in case it sees none.
const UNSEEN: f32 = 1e-4;

impl BakeContext<'_> {
    /// Each texel has the light that falls on it, and the share of the sun that it sees.
    pub fn chart(&self, patch: &Patch, samples: &[Sample], arriving: &[Vec3]) -> Vec<Vec4> {
        let arriving = &arriving[patch.first_sample..][..samples.len()];
        let is_near = !self.layout.blocks[patch.block].0.is_distant && patch.form == Form::Flat;
        let texel = |node| {
            let share = patch.texels.share(node);
            let (corners, place) = (patch.samples.around(share), above(patch, share));
            let [first, right, up, _] = corners.map(|(index, _)| &samples[index]);
            let is_whole = first.is_linked == [true; 2] && right.is_linked[1] && up.is_linked[0];
            let weighed = corners.map(|(index, weight)| {
                let sample = &samples[index];
                let is_seen = !sample.is_buried
                    && (is_whole
                        || !is_near
                        || self.walls.is_clear(place.0, sample.point, patch.block));
                arriving[index].extend(1.0) * (weight + UNSEEN) * if is_seen { 1.0 } else { UNSEEN }
            });
            let sum: Vec4 = weighed.iter().sum();
            let agree = corners.iter().all(|it| samples[it.0].sees_sun == first.sees_sun);
            let sees_sun = match agree && (is_whole || first.sees_sun) {
                true => first.sees_sun,
                false => self.sees_sun(place, patch.block),
            };
            (sum.xyz() / sum.w, f32::from(sees_sun))
        };
        let (mut light, mut sun): (Vec<_>, Vec<_>) = patch.texels.nodes().map(texel).unzip();
        patch.texels.blur(&mut sun, |_, _| true);
        if patch.form == Form::Flat {
            self.add_contacts(patch, &mut light);
        }
        light.into_iter().zip(sun).map(|(light, sun)| light.extend(sun)).collect()
    }
}
