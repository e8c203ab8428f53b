//! Finds which polygons of a navigation mesh lie over or under a place.

use bevy::prelude::*;
use parapet_core::{math::horizontal, physics::SpatialIndex};
use rerecast::DetailNavmesh;

/// Of a triangle's size, so that a point on a shared edge is not in neither.
const TOLERANCE: f32 = 1e-3;
/// A point is usually above its floor, so distance across counts for more than height.
const ACROSS_WEIGHT: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Floor {
    pub point: Vec3,
    pub polygon: usize,
}

pub struct FloorTriangle {
    corners: [Vec3; 3],
    polygon: usize,
}

impl FloorTriangle {
    /// Straight over or under a point.
    pub fn at(&self, point: Vec3) -> Option<Floor> {
        self.at_within(point, TOLERANCE)
    }

    fn at_within(&self, point: Vec3, tolerance: f32) -> Option<Floor> {
        let [a, b, c] = self.corners;
        let (ab, ac, ap) = ((b - a).xz(), (c - a).xz(), (point - a).xz());
        let area = ab.perp_dot(ac);
        let (u, v) = (ap.perp_dot(ac) / area, ab.perp_dot(ap) / area);
        (u > -tolerance && v > -tolerance && u + v < 1.0 + tolerance).then(|| Floor {
            point: point.with_y(a.y + u * (b.y - a.y) + v * (c.y - a.y)),
            polygon: self.polygon,
        })
    }

    /// As seen from above.
    fn nearest(&self, point: Vec3) -> Floor {
        self.at_within(point, 0.0).unwrap_or_else(|| {
            let on_edge = |nth: usize| {
                let (from, to) = (self.corners[nth], self.corners[(nth + 1) % 3]);
                let edge = (to - from).xz();
                let share = (point - from).xz().dot(edge) / edge.length_squared().max(f32::EPSILON);
                from.lerp(to, share.clamp(0.0, 1.0))
            };
            let across = |it: Vec3| it.xz().distance_squared(point.xz());
            let nearer = |a, b| if across(a) < across(b) { a } else { b };
            Floor {
                point: nearer(on_edge(0), nearer(on_edge(1), on_edge(2))),
                polygon: self.polygon,
            }
        })
    }
}

/// The triangles are indexed as seen from above.
pub struct Floors(SpatialIndex<FloorTriangle>);

impl Floors {
    /// Of those polygons, which it numbers in the order given.
    pub fn new(heights: &DetailNavmesh, polygons: impl Iterator<Item = usize>) -> Self {
        let parts = polygons.map(|it| &heights.meshes[it]);
        let triangles = parts.enumerate().flat_map(|(polygon, part)| {
            let vertices = &heights.vertices[part.base_vertex_index as usize..];
            let own = &heights.triangles[part.base_triangle_index as usize..];
            own[..part.triangle_count as usize].iter().map(move |corners| FloorTriangle {
                corners: corners.map(|nth| vertices[usize::from(nth)]),
                polygon,
            })
        });
        Self(SpatialIndex::new(triangles.collect(), |it| {
            let [a, b, c] = it.corners;
            let (min, max) = (a.min(b).min(c), a.max(b).max(c));
            (horizontal(min.midpoint(max)), ((max - min) / 2.0).with_y(1.0))
        }))
    }

    /// Those over or under a level line, between two heights.
    pub fn along(&self, from: Vec3, travel: Vec3, [low, high]: [f32; 2]) -> Vec<&FloorTriangle> {
        let mut triangles = self.0.along(horizontal(from), travel, TOLERANCE);
        triangles.retain(|it| {
            it.corners.iter().any(|it| it.y > low) && it.corners.iter().any(|it| it.y < high)
        });
        triangles
    }

    /// The floor that a point stands on or is over, within that many metres across and down.
    pub fn under(
        &self,
        point: Vec3,
        reach: Vec2,
        step: f32,
        accepts: impl Fn(usize) -> bool,
    ) -> Option<Floor> {
        self.best(point, reach.x, |polygon, across, down| {
            (accepts(polygon) && (-step..=reach.y).contains(&down))
                .then_some(ACROSS_WEIGHT * across + down.abs())
        })
    }

    /// Within that many metres across, and up or down.
    pub fn nearest(&self, point: Vec3, reach: Vec2) -> Option<Floor> {
        self.best(point, reach.x, |_, across, down| {
            (down.abs() <= reach.y).then_some(across + down.abs())
        })
    }

    /// `cost` is given a polygon, and the metres across and down to it.
    fn best(
        &self,
        point: Vec3,
        reach: f32,
        cost: impl Fn(usize, f32, f32) -> Option<f32>,
    ) -> Option<Floor> {
        let floors = self.0.near(horizontal(point), reach).into_iter().filter_map(|it| {
            let floor = it.nearest(point);
            let (across, down) = (floor.point.xz().distance(point.xz()), point.y - floor.point.y);
            Some((cost(it.polygon, across, down).filter(|_| across <= reach)?, floor))
        });
        floors.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, floor)| floor)
    }
}
