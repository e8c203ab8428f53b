//! Turns the level's boxes into walkable polygons, with rerecast.

use std::collections::BTreeMap;

use bevy::{
    math::bounding::{Aabb3d, IntersectsVolume},
    prelude::*,
};
use parapet_core::physics::SolidBox;
use rerecast::{
    AreaType, BuildContoursFlags, CompactHeightfield, Contour, ContourSet, DetailNavmesh,
    HeightfieldBuilder, PolygonNavmesh, TriMesh,
};

use crate::data::MeshTuning;

/// Recast's own settings, in cells. An edge strays by less than the guard's radius.
const SMALLEST_REGION: u16 = 4;
const MERGED_REGION: u16 = 400;
const EDGE_ERROR: f32 = 1.0;
const LONGEST_EDGE: u16 = 60;
const HEIGHT_SAMPLE_SPACING: f32 = 12.0;
const HEIGHT_ERROR: f32 = 3.0;
pub const MOST_CORNERS: u16 = 6;
/// In one mesh. It bounds the time and memory that a tuning file can ask for.
const MOST_CELLS: f32 = 4e6;
/// Each removes at least one hole from every region that has any.
const MOST_CUTS: usize = 16;

pub struct NavMesh {
    pub polygons: PolygonNavmesh,
    pub heights: DetailNavmesh,
}

impl NavMesh {
    pub fn vertex(&self, nth: usize) -> Vec3 {
        let PolygonNavmesh { aabb, vertices, cell_size, cell_height, .. } = &self.polygons;
        aabb.min + vertices[nth].as_vec3() * Vec3::new(*cell_size, *cell_height, *cell_size)
    }
}

pub fn build<'a>(
    area: Aabb3d,
    solids: impl Iterator<Item = &'a SolidBox>,
    tuning: &MeshTuning,
) -> Result<NavMesh> {
    let (cell_size, cell_height) = (tuning.cell.0, tuning.cell_height.0);
    let cells = Vec3::from(area.max - area.min) / Vec3::new(cell_size, cell_height, cell_size);
    if !(cells.x * cells.z < MOST_CELLS && cells.y < f32::from(u16::MAX)) {
        return Err(format!("their navigation mesh would have over {MOST_CELLS} cells").into());
    }
    if cells.min_element() < 1.0 {
        return Err("their navigation mesh would be less than a cell across".into());
    }
    let mut triangles = TriMesh::default();
    for solid in solids {
        let corners = corners_of(solid);
        if Aabb3d::from_point_cloud(Isometry3d::IDENTITY, corners.into_iter()).intersects(&area) {
            triangles.extend(box_triangles(corners));
        }
    }
    triangles.mark_walkable_triangles(tuning.steepest.radians());

    let climb = (tuning.step.0 / cell_height) as u16;
    let height = (tuning.height.0 / cell_height).ceil() as u16;
    let aabb = rerecast::Aabb3d { min: area.min.into(), max: area.max.into() };
    let mut field = HeightfieldBuilder { aabb, cell_size, cell_height }.build()?;
    field.rasterize_triangles(&triangles, climb)?;
    field.filter_low_hanging_walkable_obstacles(climb);
    // A narrow tread has a step down on one side and a step up on the other.
    field.filter_ledge_spans(height, 2 * climb);
    field.filter_walkable_low_height_spans(height);
    let mut field = field.into_compact(height, climb)?;
    field.erode_walkable_area((tuning.radius.0 / cell_size).round() as u16);
    field.build_distance_field();
    field.build_regions(0, SMALLEST_REGION, MERGED_REGION)?;
    let contours = contours_without_holes(&mut field);
    let polygons = contours.into_polygon_mesh(MOST_CORNERS)?;
    let (spacing, error) = (HEIGHT_SAMPLE_SPACING * cell_size, HEIGHT_ERROR * cell_height);
    Ok(NavMesh { heights: DetailNavmesh::new(&polygons, &field, spacing, error)?, polygons })
}

/// A region can close round a small obstacle, and rerecast cannot make polygons of one that has.
/// So such a region is cut in two, through the hole.
fn contours_without_holes(field: &mut CompactHeightfield) -> ContourSet {
    let trace = |field: &CompactHeightfield| {
        field.build_contours(EDGE_ERROR, LONGEST_EDGE, BuildContoursFlags::default())
    };
    let mut traced = trace(field);
    for _ in 0..MOST_CUTS {
        let cuts: BTreeMap<_, _> = traced
            .contours
            .iter()
            .filter_map(|it| Some((it.region.bits(), middle_of_hole(it)?)))
            .collect();
        if cuts.is_empty() {
            break;
        }
        for (region, from_x) in cuts {
            field.max_region += 1;
            let height = field.height;
            for (x, z) in (from_x..field.width).flat_map(|x| (0..height).map(move |z| (x, z))) {
                let spans = field.cell_at(x, z).index_range();
                for span in
                    field.spans[spans].iter_mut().filter(|span| span.region.bits() == region)
                {
                    span.region = field.max_region;
                }
            }
        }
        traced = trace(field);
    }
    traced
}

/// Its column, if it winds the way that a hole does.
fn middle_of_hole(contour: &Contour) -> Option<u16> {
    let corners = || contour.raw_vertices.iter().map(|(corner, _)| corner.as_i64vec3());
    let winding: i64 =
        corners().zip(corners().cycle().skip(1)).map(|(a, b)| b.x * a.z - a.x * b.z).sum();
    (winding < 0)
        .then_some(corners().map(|it| it.x).min()?.midpoint(corners().map(|it| it.x).max()?) as u16)
}

/// Bits 0, 1 and 2 of a corner's index are its sides in X, Y and Z.
fn corners_of(solid: &SolidBox) -> [Vec3; 8] {
    std::array::from_fn(|index| {
        let is_high = BVec3::new(index & 1 > 0, index & 2 > 0, index & 4 > 0);
        solid.pose * Vec3::select(is_high, solid.half_size, -solid.half_size)
    })
}

fn box_triangles(corners: [Vec3; 8]) -> TriMesh {
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let halves = |[a, b, c, d]: [u32; 4]| [UVec3::new(a, b, c), UVec3::new(a, c, d)];
    TriMesh {
        vertices: corners.map(Vec3A::from).into(),
        indices: FACES.into_iter().flat_map(halves).collect(),
        area_types: vec![AreaType::NOT_WALKABLE; 2 * FACES.len()],
    }
}
