//! Draws the panel, and the rays that point at it.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::{
    courier::{LocalPlayer, Origin},
    input::{Device, Input},
};
use parapet_menu::{Button, Panel, layout};

use crate::{
    Draw,
    assets::{shown_if, unlit},
    lettering::{Lettering, wrapped},
};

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
    app.init_resource::<Paints>()
        .add_systems(Startup, spawn_panel)
        .add_systems(PostUpdate, (place_board, write_words, paint_buttons, aim_rays).in_set(Draw));
}

#[derive(Resource)]
struct Paints([MeshMaterial3d<StandardMaterial>; 4]);

impl FromWorld for Paints {
    fn from_world(world: &mut World) -> Self {
        Self(
            [BACK, BUTTON, POINTED_AT, TITLE]
                .map(|colour| MeshMaterial3d(world.add_asset(unlit(colour)))),
        )
    }
}

#[derive(Component)]
struct Board;

#[derive(Component, Clone, Copy)]
enum Words {
    Title,
    Text,
    Label(usize),
}

#[derive(Component)]
struct Slot(usize);

#[derive(Component)]
struct Ray(usize);

fn spawn_panel(mut commands: Commands, server: Res<AssetServer>, paints: Res<Paints>) {
    let Paints([back, button, _, ray]) = &*paints;
    let plate = |size| (Mesh3d(server.add(Rectangle::from_size(size).into())), NotShadowCaster);
    let raised = |at: Vec2| Transform::from_translation(at.extend(LAYER));
    let words = |which: Words, at, height, colour| {
        (which, Lettering { text: String::new(), height, colour }, raised(at))
    };
    commands.spawn((Board, plate(layout::SIZE), back.clone(), Visibility::Hidden)).with_children(
        |board| {
            board.spawn(words(Words::Title, layout::TITLE, TITLE_HEIGHT, TITLE));
            board.spawn(words(Words::Text, layout::TEXT, layout::LINE_HEIGHT, Color::WHITE));
            for slot in 0..=layout::CLOSE {
                let label =
                    words(Words::Label(slot), Vec2::ZERO, layout::LINE_HEIGHT, Color::WHITE);
                board.spawn(label);
                board.spawn((Slot(slot), plate(Vec2::ONE), button.clone()));
            }
        },
    );
    let beam = Mesh3d(server.add(Cuboid::new(RAY_WIDTH, RAY_WIDTH, 1.0).into()));
    for hand in 0..2 {
        commands.spawn((Ray(hand), beam.clone(), ray.clone(), NotShadowCaster, Visibility::Hidden));
    }
}

fn place_board(
    panel: Res<Panel>,
    origin: Single<&Origin, With<LocalPlayer>>,
    board: Single<(&mut Transform, &mut Visibility), With<Board>>,
) {
    let (mut transform, mut visibility) = board.into_inner();
    visibility.set_if_neq(shown_if(panel.transform(origin.0).is_some()));
    transform.set_if_neq(panel.transform(origin.0).unwrap_or_default());
}

fn write_words(panel: Res<Panel>, mut words: Query<(&Words, &mut Lettering, &mut Transform)>) {
    for (&which, mut lettering, mut transform) in
        words.iter_mut().filter(|_| panel.transform(default()).is_some())
    {
        let (text, most_lines, room) = match which {
            Words::Title => (panel.page().title.as_str(), 1, TITLE_LETTERS),
            Words::Text => (panel.page().text.as_str(), layout::LINES, layout::LETTERS),
            Words::Label(slot) => match panel.buttons().find(|it| it.slot == slot) {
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
        let full = if matches!(which, Words::Title) { TITLE_HEIGHT } else { layout::LINE_HEIGHT };
        let height = full * room as f32 / letters as f32;
        let colour = lettering.colour;
        lettering.set_if_neq(Lettering { text: wrapped(text, letters), height, colour });
    }
}

fn paint_buttons(
    (panel, paints): (Res<Panel>, Res<Paints>),
    mut slots: Query<(
        &Slot,
        &mut MeshMaterial3d<StandardMaterial>,
        &mut Transform,
        &mut Visibility,
    )>,
) {
    let Paints([_, plain, pointed_at, _]) = &*paints;
    for (&Slot(slot), mut paint, mut transform, mut visibility) in &mut slots {
        let place = panel.buttons().find(|it| it.slot == slot).map(|it| it.place);
        visibility.set_if_neq(shown_if(place.is_some()));
        if let Some(place) = place {
            transform.set_if_neq(
                Transform::from_translation(place.center().extend(LAYER))
                    .with_scale(place.size().extend(1.0)),
            );
        }
        paint.set_if_neq(
            if panel.aims().any(|aim| aim.slot == Some(slot)) { pointed_at } else { plain }.clone(),
        );
    }
}

/// A flat screen has its crosshair.
fn aim_rays(
    (panel, controls): (Res<Panel>, Single<&Input, With<LocalPlayer>>),
    origin: Single<&Origin, With<LocalPlayer>>,
    mut rays: Query<(&Ray, &mut Transform, &mut Visibility)>,
) {
    for (&Ray(hand), mut transform, mut visibility) in &mut rays {
        let aim = panel.aims().nth(hand).filter(|_| controls.device == Device::Headset);
        visibility.set_if_neq(shown_if(aim.is_some()));
        if let Some([from, to]) = aim.map(|aim| [aim.from, aim.to].map(|end| origin.0 * end)) {
            *transform = Transform::from_translation(from.midpoint(to))
                .looking_at(to, Vec3::Y)
                .with_scale(Vec3::ONE.with_z(from.distance(to)));
        }
    }
}
