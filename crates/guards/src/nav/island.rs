//! One connected piece of a navigation mesh, searched with landmass. Every point on it can be
//! reached from every other, so a guard always has a path to the nearest place to a noise.

use std::{collections::HashMap, sync::Arc};

use bevy::{math::bounding::Aabb3d, prelude::*};
use landmass::{
    Archipelago, ArchipelagoOptions, CoordinateSystem, FromAgentRadius, HeightNavigationMesh,
    HeightPolygon, Island, NavigationMesh, PathStep, PermittedAnimationLinks,
    PointSampleDistance3d, SampledPoint,
};
use rerecast::PolygonNavmesh;

use super::mesh::NavMesh;
use crate::data::MeshTuning;

/// landmass has Z up.
struct YUp;

impl CoordinateSystem for YUp {
    type Coordinate = Vec3;
    type SampleDistance = PointSampleDistance3d;
    const FLIP_POLYGONS: bool = false;

    fn to_landmass(point: &Vec3) -> landmass::Vec3 {
        landmass::Vec3::new(point.x, -point.z, point.y)
    }

    fn from_landmass(point: &landmass::Vec3) -> Vec3 {
        Vec3::new(point.x, point.z, -point.y)
    }
}

pub struct NavIsland {
    mesh: Archipelago<YUp>,
    /// Points along its rim, which is where walls and ledges are.
    pub rim: Vec<Vec3>,
    pub(super) bounds: Aabb3d,
}

impl NavIsland {
    /// Metres across and up within which to look for the ground, the cheapest first.
    const SEARCHES: [Vec2; 3] = [Vec2::new(1.0, 2.5), Vec2::splat(8.0), Vec2::splat(1000.0)];

    /// The polygons of each.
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
                islands.push(members);
            }
        }
        islands
    }

    pub(super) fn new(
        NavMesh { polygons, heights }: &NavMesh,
        members: &[usize],
        tuning: &MeshTuning,
    ) -> Result<Self> {
        let cell = Vec3::new(polygons.cell_size, polygons.cell_height, polygons.cell_size);
        let vertices: Vec<_> = polygons.vertices.iter().map(|it| it.as_vec3() * cell).collect();
        let origin = polygons.aabb.min;
        let mut rim = Vec::new();
        for ([from, to], _) in
            members.iter().flat_map(|&it| edges(polygons, it)).filter(|it| it.1.is_none())
        {
            let (from, to) = (origin + vertices[from], origin + vertices[to]);
            let count = (from.distance(to) / tuning.cover_spacing.0.max(cell.x)).ceil();
            rim.extend((0..count as u32).map(|nth| from.lerp(to, nth as f32 / count)));
        }
        let used = members.iter().flat_map(|&it| edges(polygons, it));
        let used = used.map(|([from, _], _)| origin + vertices[from]);
        let bounds = Aabb3d::from_point_cloud(Isometry3d::IDENTITY, used);
        let height_polygon = |&member: &usize| {
            let part = &heights.meshes[member];
            HeightPolygon {
                base_vertex_index: part.base_vertex_index,
                vertex_count: part.vertex_count,
                base_triangle_index: part.base_triangle_index,
                triangle_count: part.triangle_count,
            }
        };
        let corners =
            |&member: &usize| edges(polygons, member).map(|([from, _], _)| from).collect();
        let valid = NavigationMesh::<YUp> {
            vertices,
            polygons: members.iter().map(corners).collect(),
            polygon_type_indices: vec![0; members.len()],
            height_mesh: Some(HeightNavigationMesh {
                polygons: members.iter().map(height_polygon).collect(),
                vertices: heights.vertices.iter().map(|&vertex| vertex - origin).collect(),
                triangles: heights.triangles.clone(),
            }),
        }
        .validate()?;
        let mut mesh = Archipelago::new(ArchipelagoOptions::from_agent_radius(tuning.radius.0));
        let place = landmass::Transform { translation: origin, rotation: 0.0 };
        mesh.add_island(Island::new(place, Arc::new(valid)));
        mesh.update(0.0);
        Ok(Self { mesh, rim, bounds })
    }

    fn sample(&self, point: Vec3, reach: Vec2) -> Option<SampledPoint<'_, YUp>> {
        let reach = PointSampleDistance3d {
            horizontal_distance: reach.x,
            distance_above: reach.y,
            distance_below: reach.y,
            vertical_preference_ratio: 1.0,
            animation_link_max_vertical_distance: 0.0,
        };
        self.mesh.sample_point(point, &reach).ok()
    }

    /// The nearest point of it, within that many metres across and up.
    pub fn within(&self, point: Vec3, reach: Vec2) -> Option<Vec3> {
        self.sample(point, reach).map(|sample| sample.point())
    }

    fn sample_nearest(&self, point: Vec3) -> Option<SampledPoint<'_, YUp>> {
        Self::SEARCHES.iter().find_map(|&reach| self.sample(point, reach))
    }

    pub(super) fn nearest(&self, point: Vec3) -> Option<Vec3> {
        self.sample_nearest(point).map(|sample| sample.point())
    }

    /// The corners on the way to the point of it that is nearest to `to`.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let nearest = |point| self.sample_nearest(point);
        let links = PermittedAnimationLinks::All;
        let steps = self.mesh.find_path(&nearest(from)?, &nearest(to)?, &HashMap::new(), links);
        let corners = steps.ok()?.into_iter().filter_map(|step| match step {
            PathStep::Waypoint(corner) => Some(corner),
            PathStep::AnimationLink { .. } => None,
        });
        Some(corners.collect())
    }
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
