//! Swaps a model's meshes for coarser ones with distance from the head, so both eyes see the same.

use bevy::{
    camera::{
        primitives::Aabb,
        visibility::{RenderLayers, VisibilitySystems},
    },
    mesh::Indices,
    pbr::check_entities_needing_specialization,
    platform::collections::HashMap,
    prelude::*,
};
use parapet_core::{avatar::Avatar, courier::LocalPlayer};
use parapet_scenery::coarsen;

use crate::{
    camera::ScopeCamera,
    quality::{Quality, QualityPresets},
    schedule::Draw,
};

/// A mesh with fewer triangles than this is left as it is.
const FEW: usize = 120;
/// A copy is worth its own draw only if it has under this share of the last one's triangles.
const WORTHWHILE: f32 = 0.75;

pub fn plugin(app: &mut App) {
    app.init_resource::<LodChains>()
        .add_systems(PostUpdate, (build_lods, attach_lods).chain().in_set(Draw))
        .add_systems(
            PostUpdate,
            select_lods
                .after(TransformSystems::Propagate)
                .after(VisibilitySystems::CalculateBounds)
                .before(VisibilitySystems::CheckVisibility)
                // Any later, and the new mesh is drawn for a frame with the old one's triangles.
                .before(check_entities_needing_specialization::<StandardMaterial>),
        );
}

/// A mesh and its copies, each with the distance from which it is drawn.
#[derive(Component, Clone)]
#[require(RenderLayers)]
struct LodChain(Vec<(f32, Handle<Mesh>)>);

#[derive(Resource, Default)]
struct LodChains(HashMap<AssetId<Mesh>, LodChain>);

fn build_lods(
    mut events: MessageReader<AssetEvent<Mesh>>,
    (server, presets): (Res<AssetServer>, Res<QualityPresets>),
    (mut meshes, mut chains): (ResMut<Assets<Mesh>>, ResMut<LodChains>),
) {
    for event in events.read() {
        if let AssetEvent::Added { id } = *event
            && let Some(original) = server.get_id_handle(id)
            && let Some(mesh) = meshes.get(id).cloned()
            && let Some(positions) =
                mesh.attribute(Mesh::ATTRIBUTE_POSITION).and_then(|it| it.as_float3())
            && let Some(indices) = mesh.indices()
        {
            let indices: Vec<_> = indices.iter().map(|it| it as u32).collect();
            let (mut levels, mut last) = (vec![(0.0, original)], indices.len());
            for (from, cell) in &presets.coarser {
                let (moved, kept) = coarsen(positions, &indices, cell.0);
                if last > 3 * FEW && (1..(last as f32 * WORTHWHILE) as usize).contains(&kept.len())
                {
                    last = kept.len();
                    let lod = mesh.clone().with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, moved);
                    levels
                        .push((from.0, meshes.add(lod.with_inserted_indices(Indices::U32(kept)))));
                }
            }
            chains.0.insert(id, LodChain(levels));
        }
    }
}

fn attach_lods(
    mut commands: Commands,
    chains: Res<LodChains>,
    meshes: Query<(Entity, Ref<Mesh3d>), Without<LodChain>>,
) {
    for (entity, mesh) in meshes.iter().filter(|(_, it)| it.is_added() || chains.is_changed()) {
        if let Some(chain) = chains.0.get(&mesh.id()) {
            commands.entity(entity).try_insert(chain.clone());
        }
    }
}

fn select_lods(
    (quality, presets): (Res<Quality>, Res<QualityPresets>),
    viewer: Single<&Avatar, With<LocalPlayer>>,
    scope: Single<(&Camera, &Transform), With<ScopeCamera>>,
    mut meshes: Query<(&LodChain, &Aabb, &GlobalTransform, &mut Mesh3d, &mut RenderLayers)>,
) {
    let ((camera, scope), (cone, zoom)) = (*scope, presets.through_scope);
    for (LodChain(levels), bounds, place, mut mesh, mut layers) in &mut meshes {
        let way = place.transform_point(bounds.center.into()) - viewer.head.pos;
        let is_magnified = camera.is_active && scope.forward().angle_between(way) < cone.radians();
        let distance =
            way.length() / quality.model_range.0 / if is_magnified { zoom.0 } else { 1.0 };
        let width = 2.0 * place.radius_vec3a(bounds.half_extents);
        let is_speck = width < distance * presets.least_part.radians();
        // Its visibility is for whoever draws the model to set.
        layers.set_if_neq(if is_speck { RenderLayers::none() } else { default() });
        let distance = distance / place.scale().max_element();
        if let Some((_, lod)) =
            levels.iter().rfind(|(from, _)| *from <= distance).filter(|it| it.1 != mesh.0)
        {
            mesh.0 = lod.clone();
        }
    }
}
