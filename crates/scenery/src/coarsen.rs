//! Makes a coarser copy of a model, by drawing together the vertices in each cell of a grid.

use bevy::{platform::collections::HashMap, prelude::*};

/// Returns each vertex's new place, and the triangles that still have an area. Vertices are moved
/// and never merged, so each keeps its own normal, colour and bones.
pub fn coarsen(positions: &[[f32; 3]], indices: &[u32], cell: f32) -> (Vec<Vec3>, Vec<u32>) {
    let cell_of = |point: &[f32; 3]| (Vec3::from(*point) / cell).floor().as_ivec3();
    let mut sums = HashMap::<IVec3, Vec4>::new();
    for point in positions {
        *sums.entry(cell_of(point)).or_default() += Vec3::from(*point).extend(1.0);
    }
    let moved: Vec<_> =
        positions.iter().map(|it| sums[&cell_of(it)]).map(|sum| sum.xyz() / sum.w).collect();
    let has_area = |corners: &&[u32; 3]| {
        let [a, b, c] = corners.map(|nth| moved.get(nth as usize));
        a != b && b != c && c != a
    };
    let kept = indices.as_chunks().0.iter().filter(has_area).flatten().copied().collect();
    (moved, kept)
}
