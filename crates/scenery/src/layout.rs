//! Cuts blocks into patches, decides how finely each is lit, and packs them into one lightmap.

use bevy::prelude::*;
use parapet_city::{Block, Shape};
use parapet_core::math::Pose;

use crate::{
    patch::{Form, Grid, Patch, patches_of},
    tuning::BakeTuning,
};

const WIDTH: u32 = 2048;
/// A level that needs more than these is lit more coarsely, which bounds time and memory.
const MOST_SAMPLES: usize = 400_000;
const MOST_TEXELS: usize = 3_000_000;
const COARSER: [f32; 8] = [1.0, 1.2, 1.5, 2.0, 3.0, 6.0, 20.0, 1e4];
/// Along one side of a patch.
const MOST_SAMPLE_CELLS: u32 = 96;
const MOST_TEXEL_CELLS: u32 = 640;
/// In metres, as are those that follow.
const LEAST: f32 = 0.02;
/// A side longer than this is ground, and is lit only near what stands on it.
const VAST: f32 = 600.0;
const GROUND_MARGIN: f32 = 40.0;
const MOST_GROUNDS: usize = 16;

pub struct LightmapLayout {
    pub(crate) blocks: Vec<(Block, Pose)>,
    pub(crate) patches: Vec<Patch>,
    pub(crate) tuning: BakeTuning,
    /// Where each block's patches start, and then where the last one's end.
    starts: Vec<usize>,
    /// Of the lightmap.
    pub size: UVec2,
}

impl LightmapLayout {
    pub fn new(mut blocks: Vec<(Block, Pose)>, tuning: &BakeTuning) -> Self {
        blocks.retain(|(block, _)| block.shape != Shape::Unseen);
        let (mut patches, mut starts) = (Vec::new(), vec![0]);
        for (nth, (block, pose)) in blocks.iter().enumerate() {
            patches
                .extend(patches_of(block, *pose).into_iter().map(|it| Patch { block: nth, ..it }));
            starts.push(patches.len());
        }
        let mut layout = Self { blocks, patches, starts, tuning: tuning.clone(), size: UVec2::ONE };
        layout.crop_ground();
        for coarseness in COARSER {
            let (samples, texels) = layout.choose_grids(coarseness);
            if samples <= MOST_SAMPLES && texels <= MOST_TEXELS {
                break;
            }
        }
        layout.pack();
        layout
    }

    /// Without the unseen ones. Other methods name a block by its place here.
    pub fn blocks(&self) -> &[(Block, Pose)] {
        &self.blocks
    }

    /// As thin as a rail. It casts no baked shadow, which a grid of samples could only blotch.
    pub fn is_slight(&self, block: &Block) -> bool {
        let size = block.size;
        size.element_sum() - size.max_element() - size.min_element() < self.tuning.slight.0
    }

    pub(crate) fn patches_of(&self, block: usize) -> &[Patch] {
        &self.patches[self.starts[block]..self.starts[block + 1]]
    }

    /// The patch of a block that a point on it belongs to.
    pub(crate) fn patch_at(&self, block: usize, point: Vec3) -> &Patch {
        let patches = self.patches_of(block);
        let height = |patch: &Patch| match patch.form {
            Form::Flat => patch.pose.forward().dot(patch.pose.pos - point),
            _ => -LEAST,
        };
        patches.iter().max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(&patches[0])
    }

    fn crop_ground(&mut self) {
        let is_vast =
            |patch: &&mut Patch| patch.form == Form::Flat && patch.size().min_element() > VAST;
        for ground in self.patches.iter_mut().filter(is_vast).take(MOST_GROUNDS) {
            let undo = ground.pose.inverse();
            let standing = self.blocks.iter().filter(|(block, _)| block.size.max_element() <= VAST);
            let used = standing
                .fold(Rect::default(), |all, (_, it)| all.union_point((undo * it.pos).xy()));
            let whole = Rect::from_center_half_size(Vec2::ZERO, ground.half.xy());
            let kept = used.inflate(GROUND_MARGIN).intersect(whole);
            ground.pose.pos = ground.pose * kept.center().extend(0.0);
            ground.half = kept.half_size().extend(0.0);
        }
    }

    /// Returns how many samples and texels that makes.
    fn choose_grids(&mut self, coarseness: f32) -> (usize, usize) {
        let (tuning, mut samples, mut texels) = (&self.tuning, 0, 0);
        for patch in &mut self.patches {
            let (block, size) = (self.blocks[patch.block].0, patch.size());
            let is_roof = patch.pose.forward().y < -0.5;
            let resolution = match (block.is_distant, block.surface.is_tower() && !is_roof) {
                (false, false) => tuning.near,
                (false, true) => tuning.near_tower,
                (true, false) => tuning.distant,
                (true, true) => tuning.distant_tower,
            };
            let least = match patch.form {
                Form::Flat => UVec2::ONE,
                Form::Drum => UVec2::new(5, 1),
                Form::Ball => UVec2::new(5, 3),
            };
            let [sample, texel] =
                [resolution.sample, resolution.texel].map(|it| it.0.max(LEAST) * coarseness);
            patch.samples = Grid::over(size, sample, least, MOST_SAMPLE_CELLS);
            patch.texels = Grid::over(size, texel, *patch.samples, MOST_TEXEL_CELLS);
            let is_small = size.min_element() < tuning.slight.0 || patch.samples.count() == 1;
            patch.rays = if is_small { tuning.rays_for_small } else { resolution.rays }.get();
            patch.first_sample = samples;
            samples += patch.samples.count();
            texels += patch.texels.count();
        }
        (samples, texels)
    }

    /// In shelves, tallest first. There are no gutters, since the shader keeps within each chart.
    fn pack(&mut self) {
        let mut tallest_first: Vec<_> = self.patches.iter_mut().collect();
        tallest_first.sort_by_key(|patch| std::cmp::Reverse(patch.texels.y));
        let (mut next, mut bottom) = (UVec2::ZERO, 1);
        for patch in tallest_first {
            if next.x + patch.texels.x > WIDTH {
                next = UVec2::new(0, bottom);
            }
            patch.corner = next;
            next.x += patch.texels.x;
            bottom = bottom.max(next.y + patch.texels.y);
        }
        self.size = UVec2::new(WIDTH, bottom);
    }
}
