//! The level's signs.

use bevy::prelude::*;
use parapet_city::{Ink, Sign};
use parapet_core::math::Pose;

use crate::{schedule::Draw, text3d::Text3d, visual::VisualOf};

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_signs.in_set(Draw));
}

fn draw_signs(mut commands: Commands, signs: Query<(Entity, &Sign, &Pose), Added<Sign>>) {
    for (entity, sign, &pose) in &signs {
        let text3d = Text3d {
            text: deunicode::deunicode(&sign.text),
            height: sign.height.0,
            colour: match sign.ink {
                Ink::Red => Color::srgb(0.68, 0.07, 0.02),
                Ink::White => Color::WHITE,
                Ink::Cyan => Color::srgb(0.0, 0.7, 0.9),
                Ink::Rose => Color::srgb(1.0, 0.2, 0.62),
                Ink::Dark => Color::srgb(0.08, 0.11, 0.16),
            },
        };
        commands.spawn((VisualOf(entity), text3d, Transform::from(pose)));
    }
}
