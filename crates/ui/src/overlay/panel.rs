//! Draws the panel, and the rays that point at it.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{
    courier::{LocalPlayer, Origin},
    input::{Device, Input},
};
use parapet_graphics::{Draw, Text3d, shown_if, unlit, wrapped};
use parapet_menu::{Button, Panel, layout};

const BACK: Color = Color::srgb(0.04, 0.06, 0.1);
const BUTTON: Color = Color::srgb(0.15, 0.19, 0.27);
const POINTED_AT: Color = Color::srgb(0.85, 0.2, 0.06);
const TITLE: Color = Color::srgb(1.0, 0.45, 0.25);
const TITLE_HEIGHT: f32 = 0.07;
const TITLE_LETTERS: usize = 29;
/// Metres between what is drawn and what it is drawn on.
const LAYER: f32 = 0.002;
const RAY_WIDTH: f32 = 0.003;

pub fn plugin(app: &mut App) {
    app.init_resource::<PanelMaterials>()
        .add_systems(Startup, spawn_panel)
        .add_systems(PostUpdate, (place_panel, update_text, update_buttons, aim_rays).in_set(Draw));
}

#[derive(Resource)]
struct PanelMaterials([MeshMaterial3d<StandardMaterial>; 4]);

impl FromWorld for PanelMaterials {
    fn from_world(world: &mut World) -> Self {
        Self(
            [BACK, BUTTON, POINTED_AT, TITLE]
                .map(|colour| MeshMaterial3d(world.add_asset(unlit(colour)))),
        )
    }
}

#[derive(Component)]
struct PanelRoot;

#[derive(Component, Clone, Copy)]
enum PanelText {
    Title,
    Text,
    Label(usize),
}

#[derive(Component)]
struct Slot(usize);

#[derive(Component)]
struct PointerRay(usize);

fn spawn_panel(mut commands: Commands, server: Res<AssetServer>, materials: Res<PanelMaterials>) {
    let PanelMaterials([back, button, _, ray]) = &*materials;
    let plate = |size| (Mesh3d(server.add(Rectangle::from_size(size).into())), NotShadowCaster);
    let raised = |at: Vec2| Transform::from_translation(at.extend(LAYER));
    let words = |which: PanelText, at, height, colour| {
        (which, Text3d { text: String::new(), height, colour }, raised(at))
    };
    commands
        .spawn((PanelRoot, plate(layout::SIZE), back.clone(), Visibility::Hidden))
        .with_children(|root| {
            root.spawn(words(PanelText::Title, layout::TITLE, TITLE_HEIGHT, TITLE));
            root.spawn(words(PanelText::Text, layout::TEXT, layout::LINE_HEIGHT, Color::WHITE));
            for slot in 0..=layout::CLOSE {
                let label =
                    words(PanelText::Label(slot), Vec2::ZERO, layout::LINE_HEIGHT, Color::WHITE);
                root.spawn(label);
                root.spawn((Slot(slot), plate(Vec2::ONE), button.clone()));
            }
        });
    let beam = Mesh3d(server.add(Cuboid::new(RAY_WIDTH, RAY_WIDTH, 1.0).into()));
    for hand in 0..2 {
        commands.spawn((
            PointerRay(hand),
            beam.clone(),
            ray.clone(),
            NotShadowCaster,
            Visibility::Hidden,
        ));
    }
}

fn place_panel(
    panel: Res<Panel>,
    origin: Single<&Origin, With<LocalPlayer>>,
    root: Single<(&mut Transform, &mut Visibility), With<PanelRoot>>,
) {
    let (mut transform, mut visibility) = root.into_inner();
    visibility.set_if_neq(shown_if(panel.transform(origin.0).is_some()));
    transform.set_if_neq(panel.transform(origin.0).unwrap_or_default());
}

fn update_text(panel: Res<Panel>, mut words: Query<(&PanelText, &mut Text3d, &mut Transform)>) {
    for (&which, mut text3d, mut transform) in
        words.iter_mut().filter(|_| panel.transform(default()).is_some())
    {
        let (text, most_lines, room) = match which {
            PanelText::Title => (panel.page().title.as_str(), 1, TITLE_LETTERS),
            PanelText::Text => (panel.page().text.as_str(), layout::LINES, layout::LETTERS),
            PanelText::Label(slot) => match panel.buttons().find(|it| it.slot == slot) {
                Some(Button { label, place, .. }) => {
                    transform.translation = place.center().extend(2.0 * LAYER);
                    (label, 1, (2.0 * place.width() / layout::LINE_HEIGHT) as usize)
                }
                None => ("", 1, 1),
            },
        };
        // What is too long is set smaller, and none of it is lost.
        let fits = |letters: &usize| {
            wrapped(text, *letters).lines().count() * room <= most_lines * letters
        };
        let letters = (room..).step_by(2).find(fits).unwrap_or(room);
        let full =
            if matches!(which, PanelText::Title) { TITLE_HEIGHT } else { layout::LINE_HEIGHT };
        let height = full * room as f32 / letters as f32;
        let colour = text3d.colour;
        text3d.set_if_neq(Text3d { text: wrapped(text, letters), height, colour });
    }
}

fn update_buttons(
    (panel, materials): (Res<Panel>, Res<PanelMaterials>),
    mut slots: Query<(
        &Slot,
        &mut MeshMaterial3d<StandardMaterial>,
        &mut Transform,
        &mut Visibility,
    )>,
) {
    let PanelMaterials([_, plain, pointed_at, _]) = &*materials;
    for (&Slot(slot), mut material, mut transform, mut visibility) in &mut slots {
        let place = panel.buttons().find(|it| it.slot == slot).map(|it| it.place);
        visibility.set_if_neq(shown_if(place.is_some()));
        if let Some(place) = place {
            transform.set_if_neq(
                Transform::from_translation(place.center().extend(LAYER))
                    .with_scale(place.size().extend(1.0)),
            );
        }
        material.set_if_neq(
            if panel.aims().any(|aim| aim.slot == Some(slot)) { pointed_at } else { plain }.clone(),
        );
    }
}

/// A flat screen has its crosshair.
fn aim_rays(
    (panel, controls): (Res<Panel>, Single<&Input, With<LocalPlayer>>),
    origin: Single<&Origin, With<LocalPlayer>>,
    mut rays: Query<(&PointerRay, &mut Transform, &mut Visibility)>,
) {
    for (&PointerRay(hand), mut transform, mut visibility) in &mut rays {
        let aim = panel.aims().nth(hand).filter(|_| controls.device == Device::Headset);
        visibility.set_if_neq(shown_if(aim.is_some()));
        if let Some([from, to]) = aim.map(|aim| [aim.from, aim.to].map(|end| origin.0 * end)) {
            *transform = Transform::from_translation(from.midpoint(to))
                .looking_at(to, Vec3::Y)
                .with_scale(Vec3::ONE.with_z(from.distance(to)));
        }
    }
}
