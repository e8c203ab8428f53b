//! Swaps a model's meshes for coarser ones with distance from the head, so both eyes see the same.

mod build;

use std::{ops::Range, sync::Arc};

use bevy::{
    camera::{
        primitives::Aabb,
        visibility::{RenderLayers, VisibilitySystems},
    },
    pbr::check_entities_needing_specialization,
    prelude::*,
};
use parapet_core::{avatar::Avatar, courier::LocalPlayer};
use parapet_render::AdaptiveQuality;

use crate::{
    camera::ScopeCamera,
    quality::{Quality, QualityPresets},
    schedule::Draw,
};
use build::LodChains;

pub fn plugin(app: &mut App) {
    app.init_resource::<LodChains>()
        .add_systems(PostUpdate, (build::build_lods, attach_lods).chain().in_set(Draw))
        .add_systems(
            PostUpdate,
            select_lods
                .after(TransformSystems::Propagate)
                .after(VisibilitySystems::CalculateBounds)
                .after(VisibilitySystems::VisibilityPropagate)
                .before(VisibilitySystems::CheckVisibility)
                // Any later, and the new mesh is drawn for a frame with the old one's triangles.
                .before(check_entities_needing_specialization::<StandardMaterial>),
        );
}

#[derive(Component, Clone)]
#[require(RenderLayers)]
struct LodChain {
    /// A mesh and its copies, each with the distance from which it is drawn.
    levels: Arc<[(f32, Handle<Mesh>)]>,
    /// The distances at which the last choice is still right.
    holds_for: Range<f32>,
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
    adaptive: Res<AdaptiveQuality>,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    scope: Single<(&Camera, &Transform), With<ScopeCamera>>,
    mut meshes: Query<(
        &InheritedVisibility,
        (&Aabb, &GlobalTransform),
        (&mut LodChain, &mut Mesh3d, &mut RenderLayers),
    )>,
) {
    let ((camera, scope), (cone, zoom)) = (*scope, presets.through_scope);
    let range = quality.model_range.0 * adaptive.detail;
    for (_, (bounds, place), (mut chain, mut mesh, mut layers)) in
        meshes.iter_mut().filter(|it| it.0.get())
    {
        let (way, axes) =
            (place.transform_point(bounds.center.into()) - viewer.head.pos, place.affine().matrix3);
        let is_magnified = camera.is_active && scope.forward().angle_between(way) < cone.radians();
        let scale_squared = [axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3A::length_squared);
        // As if it were at the size that it was modelled.
        let distance = (way.length_squared() / Vec3::from(scale_squared).max_element()).sqrt()
            / (range * if is_magnified { zoom.0 } else { 1.0 });
        if chain.holds_for.contains(&distance) {
            continue;
        }
        let speck_from = 2.0 * bounds.half_extents.length() / presets.least_part.radians();
        // Its visibility is for whoever draws the model to set.
        layers.set_if_neq(if distance > speck_from { RenderLayers::none() } else { default() });
        let nth = chain.levels.iter().rposition(|(from, _)| *from <= distance).unwrap_or(0);
        let ((from, lod), to) =
            (&chain.levels[nth], chain.levels.get(nth + 1).map_or(f32::MAX, |it| it.0));
        if mesh.0 != *lod {
            mesh.0 = lod.clone();
        }
        chain.holds_for =
            if distance > speck_from { speck_from..f32::MAX } else { *from..to.min(speck_from) };
    }
}
