//! Panes of glass.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{damage::Health, level::Pane};

use crate::{assets::shown_if, schedule::Draw, visual::VisualOf};

pub fn plugin(app: &mut App) {
    let material = app.world_mut().add_asset(glossy(Color::srgba(0.3, 0.62, 0.75, 0.28)));
    app.insert_resource(PaneMaterial(material))
        .add_systems(PostUpdate, (spawn_panes, show_intact_panes).in_set(Draw));
}

/// Whatever its colour, it is drawn by the same pipeline as a pane.
pub fn glossy(base_color: Color) -> StandardMaterial {
    StandardMaterial {
        base_color,
        alpha_mode: AlphaMode::Blend,
        perceptual_roughness: 0.08,
        reflectance: 0.9,
        ..default()
    }
}

#[derive(Resource)]
struct PaneMaterial(Handle<StandardMaterial>);

#[derive(Component)]
struct IntactPane;

fn spawn_panes(
    mut commands: Commands,
    material: Res<PaneMaterial>,
    mut meshes: ResMut<Assets<Mesh>>,
    panes: Query<(Entity, &Pane), Added<Pane>>,
) {
    for (pane, &Pane(size)) in &panes {
        let mesh = Mesh3d(meshes.add(Cuboid::from_size(size)));
        commands.spawn((
            VisualOf(pane),
            IntactPane,
            mesh,
            MeshMaterial3d(material.0.clone()),
            NotShadowCaster,
        ));
    }
}

fn show_intact_panes(
    panes: Query<&Health>,
    mut drawn: Query<(&VisualOf, &mut Visibility), With<IntactPane>>,
) {
    for (pane, mut visibility) in &mut drawn {
        visibility.set_if_neq(shown_if(!panes.get(**pane).is_ok_and(Health::is_down)));
    }
}
