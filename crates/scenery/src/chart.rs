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
    /// The four samples round a place, by index, with weights that leave out those that it cannot see.
    pub fn weights(&self, patch: &Patch, samples: &[Sample], share: Vec2) -> [(usize, f32); 4] {
        let is_near = !self.layout.blocks[patch.block].0.is_distant && patch.form == Form::Flat;
        let corners = patch.samples.around(share);
        let needs_rays = is_near && !is_whole(corners, samples);
        let weighed = corners.map(|(index, weight)| {
            let sample = &samples[index];
            let is_seen = !sample.is_buried
                && (!needs_rays
                    || self.walls.is_clear(above(patch, share).0, sample.point, patch.block));
            (index, (weight + UNSEEN) * if is_seen { 1.0 } else { UNSEEN })
        });
        let sum: f32 = weighed.iter().map(|it| it.1).sum();
        weighed.map(|(index, weight)| (index, weight / sum))
    }

    /// Each texel has the light that falls on it and the share of the sun that it sees, and then the
    /// share of any light that its creases leave.
    pub fn chart(&self, patch: &Patch, samples: &[Sample], arriving: &[Vec3]) -> Vec<(Vec4, f32)> {
        let arriving = &arriving[patch.first_sample..][..samples.len()];
        let texel = |node| {
            let share = patch.texels.share(node);
            let (corners, place) = (self.weights(patch, samples, share), above(patch, share));
            let light: Vec3 = corners.iter().map(|&(index, weight)| arriving[index] * weight).sum();
            let (first, is_whole) = (&samples[corners[0].0], is_whole(corners, samples));
            let agree = corners.iter().all(|it| samples[it.0].sees_sun == first.sees_sun);
            let sees_sun = match agree && (is_whole || first.sees_sun) {
                true => first.sees_sun,
                false => self.sees_sun(place, patch.block),
            };
            (light, f32::from(sees_sun))
        };
        let (mut light, mut sun): (Vec<_>, Vec<_>) = patch.texels.nodes().map(texel).unzip();
        patch.texels.blur(&mut sun, |_, _| true);
        let mut shades = vec![1.0; light.len()];
        if patch.form == Form::Flat {
            self.add_contacts(patch, &mut light, &mut shades);
        }
        light.into_iter().zip(sun).map(|(light, sun)| light.extend(sun)).zip(shades).collect()
    }
}

/// Nothing stands between the four samples.
fn is_whole(corners: [(usize, f32); 4], samples: &[Sample]) -> bool {
    let [first, right, up, _] = corners.map(|(index, _)| &samples[index]);
    first.is_linked == [true; 2] && right.is_linked[1] && up.is_linked[0]
}
