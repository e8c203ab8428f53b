//! Doors, levers and lifts: their moving parts, and the lamps that show their state.

use bevy::prelude::*;
use parapet_core::{
    guard::Alert,
    math::Pose,
    mechanism::{Mechanism, MechanismPlacement},
};
use parapet_mechanisms::{MechanismKinds, WorkedBy};

use super::guards::AlertMaterials;
use crate::{
    assets::{ModelMeshes, ModelNodes, model},
    schedule::Draw,
    visual::VisualOf,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (spawn_models, find_lamps, move_parts, light_lamps).chain().in_set(Draw),
    );
}

#[derive(Component)]
struct MechanismModel;

/// A mesh that shows this mechanism's state.
#[derive(Component)]
struct StateLamp(Entity);

fn spawn_models(
    mut commands: Commands,
    (server, kinds): (Res<AssetServer>, Res<MechanismKinds>),
    mechanisms: Query<(Entity, &MechanismPlacement), Added<MechanismPlacement>>,
) {
    for (entity, placement) in &mechanisms {
        if let Some(kind) = kinds.get(&placement.kind) {
            commands.spawn((VisualOf(entity), MechanismModel, model(&server, &kind.model, 0)));
        }
    }
}

fn find_lamps(
    mut commands: Commands,
    meshes: ModelMeshes,
    drawn: Query<(Entity, &VisualOf), (With<MechanismModel>, Added<ModelNodes>)>,
) {
    for (root, subject) in &drawn {
        for (mesh, _) in meshes.of(root).filter(|(_, material)| *material == "lamp") {
            commands.entity(mesh).insert(StateLamp(**subject));
        }
    }
}

fn move_parts(
    kinds: Res<MechanismKinds>,
    drawn: Query<(&VisualOf, &ModelNodes), With<MechanismModel>>,
    mechanisms: Query<(&MechanismPlacement, &Pose, &Mechanism)>,
    mut transforms: Query<&mut Transform>,
) {
    for (subject, nodes) in &drawn {
        if let Ok((placement, &pose, state)) = mechanisms.get(**subject)
            && let Some(rig) = kinds.rig(placement, pose)
        {
            nodes.displace("moving", rig.displacement(state.position).into(), &mut transforms);
        }
    }
}

/// In the guards' colours: red is barred, yellow waits for a hand, and blue is as it should be.
fn light_lamps(
    (colours, kinds): (Res<AlertMaterials>, Res<MechanismKinds>),
    mechanisms: Query<(&MechanismPlacement, &Mechanism)>,
    mut lamps: Query<(&StateLamp, &mut MeshMaterial3d<StandardMaterial>)>,
) {
    for (&StateLamp(mechanism), mut material) in &mut lamps {
        if let Ok((placement, state)) = mechanisms.get(mechanism) {
            let needs_key =
                kinds.get(&placement.kind).is_some_and(|it| it.worked_by == WorkedBy::Key);
            material.set_if_neq(colours.of(
                match (state.is_locked || needs_key && !state.is_on, state.is_on) {
                    (true, _) => Alert::Fighting,
                    (false, false) => Alert::Suspicious,
                    (false, true) => Alert::Calm,
                },
            ));
        }
    }
}
