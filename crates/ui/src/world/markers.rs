//! A pin in its player's colour on what they have marked, with its distance. Walls do not hide it.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{avatar::Avatar, courier::LocalPlayer, math::Pose};
use parapet_graphics::{
    Draw, ManualTransform, ModelMeshes, ModelNodes, Text3d, VisualOf, accent_of, model, shown_if,
};
use parapet_menu::Panel;
use parapet_team::Marker;

use super::billboard::billboard;
use crate::{
    label::label,
    over_walls::{BEHIND, IN_FRONT, OverWalls, seen_through_walls},
};

const SIZE: f32 = 2.0;
/// Metres within which it shrinks, so that it never fills the view.
const NEAR: f32 = 8.0;
/// In the pin's own frame.
const LABEL: Vec3 = Vec3::new(0.0, 0.4, 0.0);
const LABEL_HEIGHT: f32 = 0.17;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_pins, colour_pins, float_pins).chain().in_set(Draw));
}

#[derive(Component)]
#[require(ManualTransform)]
struct MarkerPin(Entity);

fn spawn_pins(
    mut commands: Commands,
    server: Res<AssetServer>,
    markers: Query<(Entity, &Marker), Added<Marker>>,
) {
    for (entity, marker) in &markers {
        let words = label(&server, String::new(), LABEL_HEIGHT, accent_of(marker.by.into()));
        let label = commands.spawn((words, Transform::from_translation(LABEL))).id();
        commands
            .spawn((VisualOf(entity), MarkerPin(label), model(&server, "models/mark_place.glb", 0)))
            .add_child(label);
    }
}

fn colour_pins(
    mut commands: Commands,
    pins: Query<(Entity, &VisualOf), (With<MarkerPin>, Added<ModelNodes>)>,
    markers: Query<&Marker>,
    model_meshes: ModelMeshes,
    mut materials: ResMut<Assets<OverWalls>>,
) {
    for (pin, marker) in
        pins.iter().filter_map(|(pin, visual_of)| Some((pin, markers.get(**visual_of).ok()?)))
    {
        for (mesh, material) in model_meshes.of(pin) {
            let paint = match material {
                "lamp" => seen_through_walls(accent_of(marker.by.into()), IN_FRONT),
                _ => seen_through_walls(Color::BLACK, BEHIND),
            };
            commands
                .entity(mesh)
                .try_remove::<MeshMaterial3d<StandardMaterial>>()
                .try_insert((MeshMaterial3d(materials.add(paint)), NotShadowCaster));
        }
    }
}

fn float_pins(
    panel: Res<Panel>,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    markers: Query<&Pose, With<Marker>>,
    mut pins: Query<(&VisualOf, &MarkerPin, &mut Transform, &mut Visibility)>,
    mut labels: Query<&mut Text3d>,
) {
    for (marker, &MarkerPin(label), mut transform, mut visibility) in &mut pins {
        visibility.set_if_neq(shown_if(!panel.is_open()));
        if let (Ok(pose), Ok(label)) = (markers.get(**marker), labels.get_mut(label)) {
            let metres = pose.pos.distance(viewer.head.pos);
            *transform = billboard(pose.pos, SIZE * (metres / NEAR).min(1.0), viewer.head.pos);
            label.map_unchanged(|label| &mut label.text).set_if_neq(format!("{metres:.0} m"));
        }
    }
}
