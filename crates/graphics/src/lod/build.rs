//! Makes the coarser copies of each model's meshes, on other threads, while the game first loads.

use bevy::{
    asset::RenderAssetUsages,
    mesh::Indices,
    platform::collections::HashMap,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use parapet_core::{level::Loading, units::Metres};
use parapet_scenery::coarsen;

use super::LodChain;
use crate::{merge::parts_of, quality::QualityPresets};

/// A part with fewer triangles than this is left as it is.
const FEW: usize = 120;
/// A part is coarsened only if that leaves under this share of its triangles.
const WORTHWHILE: f32 = 0.75;
/// Vertices that are handed to the renderer, after which the rest wait for another frame.
const MOST_IN_FRAME: usize = 50_000;

#[derive(Resource, Default)]
pub struct LodChains(pub(super) HashMap<AssetId<Mesh>, LodChain>);

/// Each copy is with the distance from which it is drawn.
type Job = (Handle<Mesh>, Task<Vec<(f32, Mesh)>>);

pub fn build_lods(
    mut events: MessageReader<AssetEvent<Mesh>>,
    (server, presets): (Res<AssetServer>, Res<QualityPresets>),
    (mut meshes, mut chains): (ResMut<Assets<Mesh>>, ResMut<LodChains>),
    (mut loading, mut jobs): (ResMut<Loading>, Local<Vec<Job>>),
) {
    let is_drawn = |mesh: &&Mesh| mesh.asset_usage.contains(RenderAssetUsages::RENDER_WORLD);
    for event in events.read() {
        if let AssetEvent::Added { id } = *event
            && let Some(original) = server.get_id_handle(id)
            && let Some(mesh) = meshes.get(id).filter(is_drawn).cloned()
        {
            let steps = presets.coarser.clone();
            jobs.push((
                original,
                AsyncComputeTaskPool::get().spawn(async move { coarser_copies(&mesh, &steps) }),
            ));
        }
    }
    let mut vertices = 0;
    jobs.retain_mut(|(original, job)| {
        loading.wait();
        let Some(copies) = (vertices < MOST_IN_FRAME).then(|| check_ready(job)).flatten() else {
            return true;
        };
        vertices += copies.iter().map(|(_, mesh)| mesh.count_vertices()).sum::<usize>();
        let copies = copies.into_iter().map(|(from, mesh)| (from, meshes.add(mesh)));
        let levels = [(0.0, original.clone())].into_iter().chain(copies).collect();
        chains.0.insert(original.id(), LodChain { levels, holds_for: default() });
        false
    });
}

/// Each part is coarsened by itself, so that a small lamp is not lost with the body round it.
fn coarser_copies(mesh: &Mesh, steps: &[(Metres, Metres)]) -> Vec<(f32, Mesh)> {
    let Some(original) = mesh.attribute(Mesh::ATTRIBUTE_POSITION).and_then(|it| it.as_float3())
    else {
        return Vec::new();
    };
    let whole = parts_of(mesh);
    let (mut copies, mut parts) = (Vec::new(), whole.clone());
    let mut positions: Vec<_> = original.iter().copied().map(Vec3::from).collect();
    for (from, cell) in steps {
        let before: usize = parts.iter().map(Vec::len).sum();
        for (part, whole) in parts.iter_mut().zip(&whole).filter(|it| it.0.len() > 3 * FEW) {
            let (first, last) =
                whole.iter().fold((u32::MAX, 0), |(min, max), &it| (min.min(it), max.max(it)));
            let (vertices, own) =
                (first as usize..=last as usize, whole.iter().map(|it| it - first));
            let (moved, kept) = coarsen(
                original.get(vertices.clone()).unwrap_or_default(),
                &own.collect::<Vec<_>>(),
                cell.0,
            );
            if (1..(part.len() as f32 * WORTHWHILE) as usize).contains(&kept.len()) {
                positions[vertices].copy_from_slice(&moved);
                *part = kept.into_iter().map(|it| it + first).collect();
            }
        }
        let indices = parts.concat();
        if indices.len() < before {
            let copy =
                mesh.clone().with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions.clone());
            copies.push((from.0, copy.with_inserted_indices(Indices::U32(indices))));
        }
    }
    copies
}
