//! A pin in its player's colour on what they have marked, with its distance. Walls do not hide it.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{avatar::Avatar, courier::LocalPlayer, math::Pose};
use parapet_menu::Panel;
use parapet_team::Marker;

use super::{
    PlacesItself, Shows,
    couriers::accent_of,
    label::{BEHIND, label, seen_through_walls},
    marks::floating,
};
use crate::{
    Draw,
    assets::{Nodes, Surfaces, model, shown_if},
    lettering::Lettering,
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
#[require(PlacesItself)]
struct Pin(Entity);

fn spawn_pins(
    mut commands: Commands,
    server: Res<AssetServer>,
    markers: Query<(Entity, &Marker), Added<Marker>>,
) {
    for (entity, marker) in &markers {
        let words = label(&server, String::new(), LABEL_HEIGHT, accent_of(marker.by.into()));
        let label = commands.spawn((words, Transform::from_translation(LABEL))).id();
        commands
            .spawn((Shows(entity), Pin(label), model(&server, "models/mark_place.glb", 0)))
            .add_child(label);
    }
}

fn colour_pins(
    mut commands: Commands,
    pins: Query<(Entity, &Shows), (With<Pin>, Added<Nodes>)>,
    markers: Query<&Marker>,
    surfaces: Surfaces,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (pin, marker) in
        pins.iter().filter_map(|(pin, shows)| Some((pin, markers.get(**shows).ok()?)))
    {
        for (mesh, material) in surfaces.of(pin) {
            let paint = match material {
                "lamp" => seen_through_walls(accent_of(marker.by.into()), 1.0),
                _ => seen_through_walls(Color::BLACK, BEHIND),
            };
            commands
                .entity(mesh)
                .try_insert((MeshMaterial3d(materials.add(paint)), NotShadowCaster));
        }
    }
}

fn float_pins(
    panel: Res<Panel>,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    markers: Query<&Pose, With<Marker>>,
    mut pins: Query<(&Shows, &Pin, &mut Transform, &mut Visibility)>,
    mut labels: Query<&mut Lettering>,
) {
    for (marker, &Pin(label), mut transform, mut visibility) in &mut pins {
        visibility.set_if_neq(shown_if(!panel.is_open()));
        if let (Ok(pose), Ok(label)) = (markers.get(**marker), labels.get_mut(label)) {
            let metres = pose.pos.distance(viewer.head.pos);
            *transform = floating(pose.pos, SIZE * (metres / NEAR).min(1.0), viewer.head.pos);
            label.map_unchanged(|label| &mut label.text).set_if_neq(format!("{metres:.0} m"));
        }
    }
}
