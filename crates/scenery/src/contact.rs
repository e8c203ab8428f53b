//! What a block does to a surface close by, finer than samples can tell: it shades it, tints it
//! with its own colour, or lights it with its glow.

use bevy::{math::Affine3A, prelude::*};

use crate::{
    bake::BakeContext,
    patch::Patch,
    tracer::{RayTracer, TracedBox},
};

/// Metres that a block must stand proud of a surface to shade it at all, and fully.
const PROUD: (f32, f32) = (0.01, 0.2);
/// A block's reach is at least this many texels, or its shade would come out square.
const LEAST_TEXELS: f32 = 2.5;
/// The share of a neighbour's grey that is lost in the crease. Its hue is kept.
const ABSORBED: f32 = 0.75;

impl BakeContext<'_> {
    /// `left` takes the share of light that each texel keeps.
    pub fn add_contacts(&self, patch: &Patch, light: &mut [Vec3], left: &mut [f32]) {
        let tuning = &self.layout.tuning;
        let texel = (patch.size() * patch.texels.step()).max_element();
        let reach = tuning.contact_reach.0.max(LEAST_TEXELS * texel);
        // Cubes are summed, so that a wall of two blocks is hardly darker where they meet.
        let mut shades = vec![Vec4::ZERO; light.len()];
        self.each_near(patch, &self.everything, reach, |traced, index, cover| {
            let albedo = self.albedos[self.layout.blocks[traced.block].0.surface as usize];
            shades[index] += (albedo - ABSORBED * albedo.min_element()).extend(1.0) * cover.powi(3);
        });
        for ((light, left), shade) in
            light.iter_mut().zip(left).zip(shades).filter(|(_, shade)| shade.w > 0.0)
        {
            let depth = shade.w.cbrt().min(1.0) * tuning.contact_depth.0;
            let tint = shade.xyz() / shade.w;
            let kept = Vec3::ONE.lerp(tint * (1.0 + tint), depth);
            (*light, *left) = (*light * kept, kept.element_sum() / 3.0);
        }
        self.each_near(patch, &self.glowing, tuning.glow_reach.0, |traced, index, cover| {
            let surface = self.layout.blocks[traced.block].0.surface;
            let glow = self.input.finishes[surface].emission(self.input.daylight.is_dark);
            light[index] += self.albedos[surface as usize] * glow * tuning.glow_strength.0 * cover;
        });
    }

    /// Visits each texel near each block, with how much of its view that block fills.
    fn each_near(
        &self,
        patch: &Patch,
        blocks: &RayTracer,
        reach: f32,
        mut visit: impl FnMut(&TracedBox, usize, f32),
    ) {
        let to_world = Affine3A::from_rotation_translation(patch.pose.rot, patch.pose.pos);
        let bounds = to_world.matrix3.abs() * patch.half + reach;
        blocks.near(patch.pose.pos, bounds, |traced| {
            let to_body = traced.from_world * to_world;
            let from_body = to_body.inverse();
            let (centre, half) = (from_body.translation, from_body.matrix3.abs() * traced.half);
            let top = centre.z + half.z;
            if traced.block == patch.block || top < PROUD.0 {
                return;
            }
            let span = (2.0 * half).with_z(top.min(2.0 * half.z)).min(Vec3A::splat(2.0 * reach));
            let areas = span.yzx() * span.zxy();
            let [low, high] = [centre - half - reach, centre + half + reach]
                .map(|corner| patch.texels.place(corner.xy() / patch.size() + 0.5));
            let (low, high) = (low.ceil().as_uvec2(), high.as_uvec2());
            for node in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| uvec2(x, y))) {
                let on_patch = ((patch.texels.share(node) - 0.5) * patch.size()).extend(PROUD.0);
                let point = to_body.transform_point3a(on_patch.into());
                let gap = from_body.matrix3 * (point.clamp(-traced.half, traced.half) - point);
                let distance = gap.length();
                if distance < reach {
                    let area = areas.dot(gap.abs().normalize_or(Vec3A::ONE));
                    let standing = (top / PROUD.1).min(1.0) * top / (top + distance);
                    let filled = area / (area + 2.0 * distance * distance + texel_area(patch));
                    let fading = (1.0 - distance / reach).powi(2);
                    visit(traced, patch.texels.index(node), filled * standing * fading);
                }
            }
        });
    }
}

/// Something smaller than this shades only part of a texel.
fn texel_area(patch: &Patch) -> f32 {
    (patch.size() * patch.texels.step()).length_squared()
}
