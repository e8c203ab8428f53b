//! The screen on each of the local player's wrists, which shows what the pouch holds.

use bevy::prelude::*;
use parapet_core::{LocalPlayer, Reserve};

use super::Shows;
use crate::{Draw, assets::Nodes, lettering::Lettering};

/// Metres of the screen that the lines share.
const SCREEN: Vec2 = Vec2::new(0.043, 0.03);
const LETTERS_IN_LINE: f32 = 12.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (fit_watches, show_reserve).chain().in_set(Draw));
}

#[derive(Component)]
struct Watch;

fn fit_watches(
    mut commands: Commands,
    me: Single<Entity, With<LocalPlayer>>,
    drawn: Query<(&Shows, &Nodes), Added<Nodes>>,
) {
    let mine = drawn.iter().filter(|(subject, _)| ***subject == *me);
    for screen in mine.filter_map(|(_, nodes)| nodes.entity("watch")) {
        commands.spawn((
            Watch,
            face(&Reserve::default()),
            ChildOf(screen),
            Transform::from_xyz(0.0, 0.0, 0.0004),
        ));
    }
}

fn show_reserve(reserve: Single<&Reserve>, mut watches: Query<&mut Lettering, With<Watch>>) {
    for mut watch in &mut watches {
        watch.set_if_neq(face(&reserve));
    }
}

fn face(reserve: &Reserve) -> Lettering {
    let lines: Vec<_> = reserve
        .iter()
        .map(|(gun, rounds)| format!("{:<8.8}{rounds:>4}", gun.to_uppercase()))
        .collect();
    Lettering {
        height: (SCREEN.y / lines.len() as f32).min(2.0 * SCREEN.x / LETTERS_IN_LINE),
        text: lines.join("\n"),
        colour: Color::srgb(0.55, 0.95, 1.0),
    }
}
