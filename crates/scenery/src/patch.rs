//! One side of a block, with the grids on which its light is sampled and stored.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;
use parapet_city::{Block, Shape};
use parapet_core::math::Pose;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    /// In its XY plane, facing +Z.
    #[default]
    Flat,
    /// Round its Y.
    Drum,
    Ball,
}

#[derive(Clone, Copy, Default)]
pub struct Patch {
    pub block: usize,
    pub form: Form,
    pub pose: Pose,
    pub half: Vec3,
    pub samples: Grid,
    pub first_sample: usize,
    pub rays: u8,
    pub texels: Grid,
    /// Of its texels, in the lightmap.
    pub corner: UVec2,
}

/// A box's sides are in the order +X, −X, +Y, −Y, +Z, −Z. A drum's ends follow its side.
pub fn patches_of(block: &Block, pose: Pose) -> Vec<Patch> {
    let flat = |pose: Pose, half: Vec3, normal: Vec3| {
        let across = if normal.y == 0.0 { Vec3::Y.cross(normal) } else { Vec3::X };
        let frame = Mat3::from_cols(across, normal.cross(across), normal);
        let pose = pose * Pose::new(normal * half, Quat::from_mat3(&frame));
        Patch { pose, half: (frame.transpose() * half).abs().with_z(0.0), ..default() }
    };
    let drum = |pose, half| {
        let side = Patch { form: Form::Drum, pose, half, ..default() };
        vec![side, flat(pose, half, Vec3::Y), flat(pose, half, Vec3::NEG_Y)]
    };
    let half = block.size / 2.0;
    match block.shape {
        Shape::Box => Vec3::AXES
            .iter()
            .flat_map(|&axis| [axis, -axis].map(|out| flat(pose, half, out)))
            .collect(),
        Shape::Drum => drum(pose, half),
        Shape::Pipe => drum(pose * Pose::turned(Quat::from_rotation_x(FRAC_PI_2)), half.xzy()),
        Shape::Clump => vec![Patch { form: Form::Ball, pose, half, ..default() }],
        Shape::Unseen => Vec::new(),
    }
}

impl Patch {
    /// In metres, unrolled.
    pub fn size(&self) -> Vec2 {
        let girth = PI * (self.half.x + self.half.z);
        match self.form {
            Form::Flat => 2.0 * self.half.xy(),
            Form::Drum => Vec2::new(girth, 2.0 * self.half.y),
            Form::Ball => Vec2::new(girth, PI * self.half.y),
        }
    }

    /// The point at that share of its width and height, and the normal there.
    pub fn at(&self, share: Vec2) -> (Vec3, Vec3) {
        let off = 2.0 * share - 1.0;
        let around = || Vec3::new((PI * off.x).sin(), 0.0, (PI * off.x).cos());
        let (point, normal) = match self.form {
            Form::Flat => (off.extend(0.0), Vec3::Z),
            Form::Drum => (around().with_y(off.y), around()),
            Form::Ball => {
                let (rise, reach) = (FRAC_PI_2 * off.y).sin_cos();
                let way = (around() * reach).with_y(rise);
                (way, way)
            }
        };
        (self.pose * (point * self.half), self.pose.rot * normal)
    }

    /// The reverse of [`Self::at`]. It is outside 0 to 1 for a point beyond an edge.
    pub fn share_at(&self, point: Vec3) -> Vec2 {
        let own = self.pose.inverse() * point;
        match self.form {
            Form::Flat => own.xy() / self.size() + 0.5,
            _ => Vec2::new(own.x.atan2(own.z) / TAU, own.y / self.half.y / 2.0) + 0.5,
        }
    }
}

/// Columns and rows of nodes, from edge to edge. A lone one is in the middle.
#[derive(Clone, Copy, Default, Deref)]
pub struct Grid(pub UVec2);

impl Grid {
    pub fn over(size: Vec2, spacing: f32, least: UVec2, most: u32) -> Self {
        let cells = (size / spacing).round().as_uvec2().min(UVec2::splat(most));
        Self((cells + 1).max(least))
    }

    pub fn count(self) -> usize {
        self.element_product() as usize
    }

    pub fn nodes(self) -> impl Iterator<Item = UVec2> {
        (0..self.y).flat_map(move |y| (0..self.x).map(move |x| UVec2::new(x, y)))
    }

    pub fn index(self, node: UVec2) -> usize {
        (node.y * self.x + node.x) as usize
    }

    /// The share of the patch from one node to the next.
    pub fn step(self) -> Vec2 {
        (self.0 - 1).max(UVec2::ONE).as_vec2().recip()
    }

    pub fn share(self, node: UVec2) -> Vec2 {
        Vec2::select(self.cmpeq(UVec2::ONE), Vec2::splat(0.5), node.as_vec2() * self.step())
    }

    /// In nodes, and within the grid.
    pub fn place(self, share: Vec2) -> Vec2 {
        share.clamp(Vec2::ZERO, Vec2::ONE) * (self.0 - 1).as_vec2()
    }

    /// The four nodes round a place, by index, each with its weight.
    pub fn around(self, share: Vec2) -> [(usize, f32); 4] {
        let place = self.place(share);
        let low = place.as_uvec2().min(self.saturating_sub(UVec2::splat(2)));
        let within = place - low.as_vec2();
        [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| {
            let weight = (1.0 - step.as_vec2() - within).abs().element_product();
            (self.index((low + step).min(self.0 - 1)), weight)
        })
    }

    /// Softens values along each axis, across only the gaps that are `open` after a node. It
    /// cancels anything that alternates from node to node.
    pub fn blur<T: bevy::math::VectorSpace<Scalar = f32>>(
        self,
        values: &mut [T],
        open: impl Fn(usize, usize) -> bool,
    ) {
        for (axis, stride) in [1, self.x as usize].into_iter().enumerate() {
            let sharp = values.to_vec();
            for (index, node) in self.nodes().enumerate() {
                let back = (node[axis] > 0 && open(index - stride, axis)).then(|| index - stride);
                let on = (node[axis] + 1 < self[axis] && open(index, axis)).then(|| index + stride);
                let [back, on] = [back.or(on), on.or(back)].map(|it| sharp[it.unwrap_or(index)]);
                values[index] = sharp[index] * 0.5 + (back + on) * 0.25;
            }
        }
    }
}
