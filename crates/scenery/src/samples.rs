//! Traces what each sample of a patch can see: sky, sun and other samples.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    bake::BakeContext,
    patch::{Form, Patch},
    sequence::on_disc,
};

/// Metres off its surface, and in from its edges.
const LIFT: f32 = 0.025;
const INSET: f32 = 0.04;
pub const FARTHEST: f32 = 1500.0;
/// Where a sample goes when its own place is inside a block, in steps of its grid.
const RETRIES: [Vec2; 5] =
    [Vec2::ZERO, vec2(0.47, 0.47), vec2(-0.47, -0.47), vec2(0.47, -0.47), vec2(-0.47, 0.47)];

#[derive(Clone, Default)]
pub struct Sample {
    pub point: Vec3,
    pub normal: Vec3,
    pub is_buried: bool,
    /// Whether it sees the next sample along each axis.
    pub is_linked: [bool; 2],
    /// From the sky.
    pub direct: Vec3,
    pub sees_sun: bool,
    pub facing_sun: f32,
    /// The sample that each of its rays ended on, if on any.
    pub sees: Vec<u32>,
}

/// A little off the surface, with the normal there.
pub fn above(patch: &Patch, share: Vec2) -> (Vec3, Vec3) {
    let inset = (INSET / patch.size()).min(Vec2::splat(0.5));
    let (point, normal) = patch.at(share.clamp(inset, 1.0 - inset));
    (point + normal * LIFT, normal)
}

impl BakeContext<'_> {
    pub fn sample(&self, patch: &Patch) -> Vec<Sample> {
        let grid = patch.samples;
        let mut samples: Vec<_> = grid.nodes().map(|node| self.sample_at(patch, node)).collect();
        for (index, node) in grid.nodes().enumerate().filter(|_| patch.form == Form::Flat) {
            samples[index].is_linked = UVec2::AXES.map(|step| {
                let [own, next] =
                    [node, (node + step).min(*grid - 1)].map(|it| &samples[grid.index(it)]);
                !own.is_buried
                    && !next.is_buried
                    && (own.point == next.point
                        || self.walls.is_clear(own.point, next.point, patch.block))
            });
        }
        samples
    }

    pub fn sees_sun(&self, (point, normal): (Vec3, Vec3), own: usize) -> bool {
        normal.dot(self.to_sun) > 0.0
            && self.walls.cast(point, self.to_sun, FARTHEST, own).is_none()
    }

    fn sample_at(&self, patch: &Patch, node: UVec2) -> Sample {
        let (share, own) = (patch.samples.share(node), patch.block);
        let mut places =
            RETRIES.iter().map(|&off| above(patch, share + off * patch.samples.step()));
        let Some((point, normal)) = places.find(|it| !self.walls.is_buried(it.0, own)) else {
            return Sample { is_buried: true, ..default() };
        };
        // Four neighbours interleave their rays, and blurring then merges them.
        let turn = Vec2::from_angle(TAU * (node.x % 2 + 2 * (node.y % 2)) as f32 / 4.0);
        let (across, up) = normal.any_orthonormal_pair();
        let (rays, mut sky, mut sees) = (usize::from(patch.rays), Vec3::ZERO, Vec::new());
        for nth in 0..rays {
            let lean = turn.rotate(on_disc(nth, rays));
            let way = across * lean.x + up * lean.y + normal * (1.0 - lean.length_squared()).sqrt();
            match self.walls.cast(point, way, FARTHEST, own) {
                Some((block, distance)) => {
                    let end = point + way * distance;
                    let struck = self.layout.patch_at(block, end);
                    let nearest = struck.samples.place(struck.share_at(end)).round().as_uvec2();
                    sees.push((struck.first_sample + struck.samples.index(nearest)) as u32);
                }
                None => sky += (self.skylight)(way),
            }
        }
        Sample {
            point,
            direct: sky / rays as f32,
            normal,
            sees_sun: self.sees_sun((point, normal), own),
            facing_sun: normal.dot(self.to_sun),
            sees,
            ..default()
        }
    }
}
