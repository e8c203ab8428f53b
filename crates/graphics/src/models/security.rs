//! Trip beams' emitters and alarm panels, with the lamps that show their state.

use bevy::prelude::*;
use parapet_core::{
    guard::Alert,
    security::{Alarm, AlarmPanel, Beam, Power},
};

use super::guards::AlertMaterials;
use crate::{
    assets::{ModelMeshes, ModelNodes, model},
    schedule::Draw,
    visual::VisualOf,
};

pub const EMITTER: &str = "models/beam_emitter.glb";
pub const PANEL: &str = "models/alarm_panel.glb";

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_models, light_lamps).chain().in_set(Draw));
}

#[derive(Component)]
struct DeviceModel;

fn spawn_models(
    mut commands: Commands,
    server: Res<AssetServer>,
    devices: Query<(Entity, Has<Beam>), Or<(Added<Beam>, Added<AlarmPanel>)>>,
) {
    for (device, is_beam) in &devices {
        commands.spawn((
            VisualOf(device),
            DeviceModel,
            model(&server, if is_beam { EMITTER } else { PANEL }, 0),
        ));
    }
}

fn light_lamps(
    (colours, alarm, meshes): (Res<AlertMaterials>, Res<Alarm>, ModelMeshes),
    (drawn, devices): (
        Query<(Entity, &VisualOf), (With<DeviceModel>, With<ModelNodes>)>,
        Query<&Power>,
    ),
    mut materials: Query<&mut MeshMaterial3d<StandardMaterial>>,
) {
    for (root, device) in &drawn {
        let state = match alarm.level {
            _ if !devices.get(**device).is_ok_and(|power| power.is_on) => Alert::Dead,
            0 => Alert::Calm,
            Alarm::CAUTION => Alert::Suspicious,
            _ => Alert::Fighting,
        };
        for (mesh, _) in meshes.of(root).filter(|(_, material)| *material == "lamp") {
            materials.get_mut(mesh).iter_mut().for_each(|it| _ = it.set_if_neq(colours.of(state)));
        }
    }
}
