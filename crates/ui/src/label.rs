//! Text on a dark plate, which walls do not hide.

use bevy::{light::NotShadowCaster, prelude::*};
use parapet_core::courier::LocalSettings;
use parapet_graphics::{Draw, SeenThroughWalls, Text3d};

use crate::over_walls::{BEHIND, seen_through_walls};

/// Where a label with a sentence on it is wrapped.
pub const LETTERS_IN_LINE: usize = 36;
/// A share of the way from a player's colour to white, at which it reads on the plate.
const LIGHTENING: f32 = 0.45;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, fit_plates.after(Draw).before(TransformSystems::Propagate));
}

#[derive(Component)]
struct Plate;

pub fn label(server: &AssetServer, text: String, height: f32, colour: Color) -> impl Bundle {
    let dark = MeshMaterial3d(server.add(seen_through_walls(Color::srgb(0.04, 0.06, 0.1), BEHIND)));
    let plate = (Plate, Mesh3d(server.add(Rectangle::new(1.0, 1.0).into())), dark, NotShadowCaster);
    (
        Text3d { text, height, colour: colour.mix(&Color::WHITE, LIGHTENING) },
        SeenThroughWalls,
        children![plate],
    )
}

fn fit_plates(
    settings: LocalSettings,
    labels: Query<&Text3d>,
    mut plates: Query<(&ChildOf, &mut Transform), With<Plate>>,
) {
    for (label, mut transform) in &mut plates {
        if let Ok(words) = labels.get(label.parent()) {
            transform.scale =
                ((words.size() + Vec2::X * words.height / 2.0) * settings.text_size).extend(1.0);
        }
    }
}
