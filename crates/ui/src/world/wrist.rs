//! The screens on the local player's wrists. The gun hand's shows what the pouch holds, and the
//! other's shows the gauges.

use bevy::prelude::*;
use parapet_core::{
    courier::{LocalPlayer, LocalSettings},
    item::Reserve,
    math::Side,
};
use parapet_graphics::{CourierPart, Draw, ModelNodes, Text3d, VisualOf};

use crate::gauges::Gauges;

/// Metres of the screen that the lines share.
const SCREEN: Vec2 = Vec2::new(0.043, 0.03);
const LETTERS_IN_LINE: f32 = 12.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_screens, update_screens).chain().in_set(Draw));
}

#[derive(Component)]
struct WristScreen(Side);

fn spawn_screens(
    mut commands: Commands,
    me: Single<Entity, With<LocalPlayer>>,
    drawn: Query<(&VisualOf, &CourierPart, &ModelNodes), Added<ModelNodes>>,
) {
    for (_, part, nodes) in drawn.iter().filter(|(subject, ..)| ***subject == *me) {
        if let (CourierPart::Hand(side), Some(screen)) = (part, nodes.entity("watch")) {
            commands.spawn((
                WristScreen(*side),
                face(&[]),
                ChildOf(screen),
                Transform::from_xyz(0.0, 0.0, 0.0004),
            ));
        }
    }
}

fn update_screens(
    settings: LocalSettings,
    (reserve, gauges): (Single<&Reserve, With<LocalPlayer>>, Gauges),
    mut screens: Query<(&WristScreen, &mut Text3d)>,
) {
    for (WristScreen(side), mut text) in &mut screens {
        let lines = match *side == settings.main_hand() {
            true => reserve
                .iter()
                .map(|(gun, rounds)| format!("{:<8.8}{rounds:>4}", gun.to_uppercase()))
                .collect(),
            false => gauges.lines(),
        };
        text.set_if_neq(face(&lines));
    }
}

fn face(lines: &[String]) -> Text3d {
    Text3d {
        height: (SCREEN.y / lines.len() as f32).min(2.0 * SCREEN.x / LETTERS_IN_LINE),
        text: lines.join("\n"),
        colour: Color::srgb(0.55, 0.95, 1.0),
    }
}
