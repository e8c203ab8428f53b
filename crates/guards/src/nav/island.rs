//! One connected piece of a navigation mesh. Every point on it can be reached from every other, so
//! a guard always has a path to the nearest place to a noise.

use bevy::{
    math::{DVec2, bounding::Aabb3d},
    prelude::*,
};
use rerecast::PolygonNavmesh;

use super::{
    floors::{Floor, Floors},
    mesh::NavMesh,
    visibility::{Place, Vertex, VisibilityGraph},
};
use crate::data::MeshTuning;

pub struct NavIsland {
    /// It numbers its own polygons from zero.
    floors: Floors,
    graph: VisibilityGraph,
    /// The mesh's least corner, and the width of its cells.
    grid: (Vec3, f32),
    /// Points along its rim, which is where walls and ledges are.
    pub rim: Vec<Vec3>,
    pub(super) bounds: Aabb3d,
}

impl NavIsland {
    /// Metres across and up within which to look for the ground, the cheapest first.
    const SEARCHES: [Vec2; 3] = [Vec2::new(1.0, 2.5), Vec2::splat(8.0), Vec2::splat(1000.0)];

    /// The polygons of each, in order.
    pub(super) fn partition(polygons: &PolygonNavmesh) -> Vec<Vec<usize>> {
        let mut is_taken = vec![false; polygons.polygon_count()];
        let mut islands = Vec::new();
        for first in 0..is_taken.len() {
            let (mut members, mut waiting) = (Vec::new(), vec![first]);
            while let Some(next) = waiting.pop() {
                if !std::mem::replace(&mut is_taken[next], true) {
                    members.push(next);
                    waiting.extend(edges(polygons, next).filter_map(|(_, beyond)| beyond));
                }
            }
            if !members.is_empty() {
                members.sort_unstable();
                islands.push(members);
            }
        }
        islands
    }

    pub(super) fn new(mesh: &NavMesh, members: &[usize], tuning: &MeshTuning) -> Result<Self> {
        let polygons = &mesh.polygons;
        let all_edges = || members.iter().flat_map(|&it| edges(polygons, it));
        let mut rim = Vec::new();
        for (ends, _) in all_edges().filter(|it| it.1.is_none()) {
            let [from, to] = ends.map(|it| mesh.vertex(it));
            let count = (from.distance(to) / tuning.cover_spacing.0.max(polygons.cell_size)).ceil();
            rim.extend((0..count as u32).map(|nth| from.lerp(to, nth as f32 / count)));
        }
        let used = all_edges().map(|([from, _], _)| mesh.vertex(from));
        let vertex = |([from, _], beyond): ([usize; 2], Option<usize>)| Vertex {
            point: mesh.vertex(from),
            flat: from_above(polygons.vertices[from].as_vec3()),
            beyond: beyond.and_then(|it| members.binary_search(&it).ok()),
        };
        let outlines = members.iter().map(|&it| edges(polygons, it).map(vertex).collect());
        Ok(Self {
            floors: Floors::new(&mesh.heights, members.iter().copied()),
            graph: VisibilityGraph::new(outlines.collect())?,
            grid: (polygons.aabb.min, polygons.cell_size),
            rim,
            bounds: Aabb3d::from_point_cloud(Isometry3d::IDENTITY, used),
        })
    }

    /// The nearest point of it, within that many metres across and up.
    pub fn within(&self, point: Vec3, reach: Vec2) -> Option<Vec3> {
        Some(self.floors.nearest(point, reach)?.point)
    }

    fn nearest_floor(&self, point: Vec3) -> Option<Floor> {
        Self::SEARCHES.iter().find_map(|&reach| self.floors.nearest(point, reach))
    }

    pub(super) fn nearest(&self, point: Vec3) -> Option<Vec3> {
        Some(self.nearest_floor(point)?.point)
    }

    /// The corners on the shortest way between the points of it that are nearest to these.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let (origin, cell) = self.grid;
        let place = |point| {
            let floor = self.nearest_floor(point)?;
            Some(Place { floor, flat: from_above((floor.point - origin) / cell) })
        };
        self.graph.path(place(from)?, place(to)?)
    }
}

fn from_above(cells: Vec3) -> DVec2 {
    DVec2::new(cells.x.into(), (-cells.z).into())
}

/// Each edge of a polygon: its two vertices, and the polygon beyond it.
pub(super) fn edges(
    mesh: &PolygonNavmesh,
    polygon: usize,
) -> impl Iterator<Item = ([usize; 2], Option<usize>)> {
    let slots = usize::from(mesh.max_vertices_per_polygon);
    let corners = &mesh.polygons[polygon * slots..][..slots];
    let count = corners.iter().take_while(|&&it| it != PolygonNavmesh::NO_INDEX).count();
    (0..count).map(move |nth| {
        let beyond = usize::from(mesh.polygon_neighbors[polygon * slots + nth]);
        let ends = [corners[nth], corners[(nth + 1) % count]].map(usize::from);
        (ends, (beyond < mesh.polygon_count()).then_some(beyond))
    })
}
