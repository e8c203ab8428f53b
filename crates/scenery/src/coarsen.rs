//! Makes a coarser copy of a model, by drawing together the vertices in each cell of a grid.

use bevy::{platform::collections::HashMap, prelude::*};

/// Returns each vertex's new place, and the triangles that still span three cells. Vertices are moved
/// and never merged, so each keeps its own normal, colour and bones.
pub fn coarsen(positions: &[[f32; 3]], indices: &[u32], cell: f32) -> (Vec<Vec3>, Vec<u32>) {
    let cell_of = |point: &[f32; 3]| (Vec3::from(*point) / cell).floor().as_ivec3();
    let mut sums = HashMap::<IVec3, Vec4>::new();
    for point in positions {
        *sums.entry(cell_of(point)).or_default() += Vec3::from(*point).extend(1.0);
    }
    let triangles = indices.as_chunks().0.iter().filter_map(|corners| {
        let [a, b, c] = corners.map(|nth| positions.get(nth as usize));
        Some((corners, [*a?, *b?, *c?]))
    });
    // A vertex stays in the plane of its largest face, so that a thin layer keeps its thickness.
    let mut faces = HashMap::<[u32; 3], Vec3>::new();
    for (_, points) in triangles.clone() {
        let [a, b, c] = points.map(Vec3::from);
        let face = (b - a).cross(c - a);
        for point in points {
            let largest = faces.entry(point.map(f32::to_bits)).or_default();
            *largest = if face.length() > largest.length() { face } else { *largest };
        }
    }
    let moved = positions.iter().map(|point| {
        let (sum, from) = (sums[&cell_of(point)], Vec3::from(*point));
        let normal =
            faces.get(&point.map(f32::to_bits)).map_or(Vec3::ZERO, |it| it.normalize_or_zero());
        let way = sum.xyz() / sum.w - from;
        from + way - normal * way.dot(normal)
    });
    let kept = triangles.filter(|(_, points)| {
        let [a, b, c] = points.map(|point| cell_of(&point));
        a != b && b != c && c != a
    });
    (moved.collect(), kept.flat_map(|(corners, _)| *corners).collect())
}
