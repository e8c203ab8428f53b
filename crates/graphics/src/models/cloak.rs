//! A cloaked courier turns to glass. It is blended, and not dithered or refracted, so that both
//! eyes see the same.

use std::collections::HashMap;

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::avatar::Avatar;

use super::couriers::CourierPart;
use crate::{schedule::Draw, text3d::Text3d, visual::VisualOf, warmup::ShaderWarmup};

/// From the weakest cloak to a full one.
const OPACITIES: [f32; 8] = [0.85, 0.7, 0.56, 0.44, 0.33, 0.24, 0.17, 0.12];

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, make_materials).add_systems(PostUpdate, swap_materials.in_set(Draw));
}

#[derive(Resource)]
struct CloakMaterials([Handle<StandardMaterial>; OPACITIES.len()]);

/// A mesh's own material, while it wears the cloak's.
#[derive(Component)]
struct Uncloaked(Handle<StandardMaterial>);

fn make_materials(mut commands: Commands, mut materials: ResMut<Assets<StandardMaterial>>) {
    let glass = OPACITIES.map(|opacity| {
        materials.add(StandardMaterial {
            base_color: Color::srgba(0.55, 0.85, 1.0, opacity),
            emissive: LinearRgba::rgb(0.02, 0.1, 0.16),
            perceptual_roughness: 0.15,
            alpha_mode: AlphaMode::Blend,
            ..default()
        })
    });
    for is_skinned in [false, true] {
        commands.spawn(ShaderWarmup::Merged { is_skinned }.of(glass[0].clone()));
        commands.spawn(ShaderWarmup::Model { is_coloured: true, is_skinned }.of(glass[0].clone()));
    }
    commands.insert_resource(CloakMaterials(glass));
}

fn swap_materials(
    mut commands: Commands,
    (glass, players): (Res<CloakMaterials>, Query<&Avatar>),
    (parts, children): (Query<(Entity, &VisualOf), With<CourierPart>>, Query<&Children>),
    mut meshes: Query<(&mut MeshMaterial3d<StandardMaterial>, Option<&Uncloaked>), Without<Text3d>>,
    mut cloaked: Local<HashMap<Entity, bool>>,
) {
    cloaked.retain(|&part, _| parts.contains(part));
    for (part, player) in &parts {
        let strength = players.get(**player).map_or(0.0, |it| it.moves.cloak.min(1.0));
        let wanted = ((strength * OPACITIES.len() as f32).ceil() as usize).checked_sub(1);
        if cloaked.insert(part, wanted.is_some()) != Some(true) && wanted.is_none() {
            continue;
        }
        for mesh in children.iter_descendants(part) {
            match (meshes.get_mut(mesh), wanted) {
                (Ok((mut material, own)), Some(nth)) => {
                    if own.is_none() {
                        commands
                            .entity(mesh)
                            .insert((Uncloaked(material.0.clone()), NotShadowCaster));
                    }
                    material.set_if_neq(MeshMaterial3d(glass.0[nth].clone()));
                }
                (Ok((mut material, Some(Uncloaked(own)))), None) => {
                    material.0 = own.clone();
                    commands.entity(mesh).remove::<(Uncloaked, NotShadowCaster)>();
                }
                _ => {}
            }
        }
    }
}
