//! The triangles of blocks.

use bevy::prelude::*;
use parapet_city::{Block, Shape};

use crate::{layout::LightmapLayout, patch::Patch, sequence::golden};

/// Each block is drawn up to this many metres too big, by an amount of its own, so that two faces
/// in one plane do not flicker.
const SWELL: f32 = 0.002;
/// The sides of a drum: the least, more for each metre round it, and the most.
const SIDES: (f32, f32, f32) = (6.0, 4.0, 24.0);
const CLUMP: UVec2 = UVec2::new(8, 5);
/// The share of its radius by which a clump's corners stray.
const LUMPINESS: f32 = 0.3;

/// In the world's frame.
#[derive(Default)]
pub struct Triangles {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// Metres across and up its patch, and the patch's width and height.
    pub places: Vec<Vec4>,
    /// The chart's corner and size, each as two 16-bit halves; the surface, under one more than
    /// the index of a bulb's lamp; and a number for the patch.
    pub charts: Vec<[u32; 4]>,
    pub indices: Vec<u32>,
}

struct Corner {
    point: Vec3,
    normal: Vec3,
    share: Vec2,
}

impl Triangles {
    pub fn add(&mut self, layout: &LightmapLayout, nth: usize) {
        let (block, patches) = (&layout.blocks[nth].0, layout.patches_of(nth));
        match block.shape {
            Shape::Box => self.add_box(layout, nth),
            Shape::Drum | Shape::Pipe => self.add_drum(block, patches),
            Shape::Clump => self.add_clump(block, &patches[0]),
            Shape::Unseen => {}
        }
    }

    fn add_box(&mut self, layout: &LightmapLayout, nth: usize) {
        let (block, pose) = &layout.blocks[nth];
        let is_plain =
            block.is_distant || layout.is_slight(block) || block.size.min_element() < 0.06;
        let cut = if is_plain {
            0.0
        } else {
            layout.tuning.chamfer.0.min(block.size.min_element() / 4.0)
        };
        let half = block.size / 2.0 + SWELL * golden(nth);
        // Each of the box's corners becomes three points, one on each face that meets there.
        let point = |corner: Vec3, face: Vec3| *pose * (corner * (half - cut + face * cut));
        let mut add = |points: &[Vec3], out: Vec3, side: Vec3| {
            let index = 2 * side.abs().max_position() + usize::from(side.element_sum() < 0.0);
            self.add_flat(
                block,
                &layout.patches_of(nth)[index],
                points,
                pose.rot * out.normalize(),
            );
        };
        for axis in 0..3 {
            let [a, b, c] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
            let around = [b + c, b - c, -b - c, c - b];
            for out in [a, -a] {
                add(&around.map(|way| point(out + way, a)), out, out);
            }
            for way in around.into_iter().filter(|_| cut > 0.0) {
                let edge =
                    [(a, b), (a, c), (-a, c), (-a, b)].map(|(end, face)| point(way + end, face));
                add(&edge, way, way * b);
                for corner in [way + a, way - a].into_iter().filter(|_| axis == 0) {
                    add(&[a, b, c].map(|face| point(corner, face)), corner, corner * b);
                }
            }
        }
    }

    fn add_drum(&mut self, block: &Block, patches: &[Patch]) {
        let side = &patches[0];
        let count = (SIDES.0 + SIDES.1 * side.size().x).min(SIDES.2);
        let count = if block.is_distant { (count / 2.0).max(SIDES.0) } else { count }.round();
        let corner = |nth: u8, height: f32| {
            let share = Vec2::new(f32::from(nth) / count, height);
            let (point, normal) = side.at(share);
            Corner { point, normal, share }
        };
        for nth in 0..count as u8 {
            let quad = [(nth, 0.0), (nth + 1, 0.0), (nth + 1, 1.0), (nth, 1.0)];
            self.add_polygon(
                block,
                side,
                quad.into_iter().map(|(nth, height)| corner(nth, height)),
            );
        }
        for (end, height) in patches[1..].iter().zip([1.0, 0.0]) {
            let rim: Vec<_> = (0..count as u8).map(|nth| corner(nth, height).point).collect();
            self.add_flat(block, end, &rim, -end.pose.forward());
        }
    }

    fn add_clump(&mut self, block: &Block, patch: &Patch) {
        let place = |node: UVec2| {
            let is_pole = node.y.is_multiple_of(CLUMP.y);
            let seed = patch.block
                + if is_pole { 0 } else { (node.x % CLUMP.x + CLUMP.x * node.y) as usize };
            let share = (node.as_vec2() + Vec2::X * 0.5 * (node.y % 2) as f32) / CLUMP.as_vec2();
            let stray = 1.0 + LUMPINESS * (golden(seed * seed) - 0.4);
            (patch.pose.pos.lerp(patch.at(share).0, stray), share)
        };
        for node in (0..CLUMP.element_product()).map(|nth| uvec2(nth % CLUMP.x, nth / CLUMP.x)) {
            let [a, b, c, d] =
                [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y].map(|step| place(node + step));
            for facet in
                if node.y % 2 == 0 { [[a, b, d], [b, c, d]] } else { [[a, b, c], [a, c, d]] }
            {
                let twice_area = (facet[1].0 - facet[0].0).cross(facet[2].0 - facet[0].0);
                if twice_area.length() > 1e-3 * patch.half.length_squared() {
                    let normal = twice_area.normalize();
                    let corners =
                        facet.into_iter().map(|(point, share)| Corner { point, normal, share });
                    self.add_polygon(block, patch, corners);
                }
            }
        }
    }

    /// The points may run either way round.
    fn add_flat(&mut self, block: &Block, patch: &Patch, points: &[Vec3], normal: Vec3) {
        let is_reversed = (points[1] - points[0]).cross(points[2] - points[0]).dot(normal) < 0.0;
        let corners = (0..points.len()).map(|nth| {
            let point = points[if is_reversed { points.len() - 1 - nth } else { nth }];
            Corner { point, normal, share: patch.share_at(point) }
        });
        self.add_polygon(block, patch, corners);
    }

    /// Convex, and anticlockwise from outside.
    fn add_polygon(&mut self, block: &Block, patch: &Patch, corners: impl Iterator<Item = Corner>) {
        let (first, size) = (self.positions.len() as u32, patch.size());
        let [corner, texels] = [patch.corner, *patch.texels].map(|pair| pair.x | pair.y << 16);
        let surface = block.surface as u32 | block.lamp.map_or(0, |it| u32::from(it) + 1) << 16;
        for Corner { point, normal, share } in corners {
            self.positions.push(point);
            self.normals.push(normal);
            self.places.push((share * size).extend(size.x).extend(size.y));
            self.charts.push([corner, texels, surface, patch.first_sample as u32]);
        }
        let fan = first + 2..self.positions.len() as u32;
        self.indices.extend(fan.flat_map(|next| [first, next - 1, next]));
    }
}
