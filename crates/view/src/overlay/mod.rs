//! What lies between the player and the world: the fade, highlights, notices and the flat
//! screen's display.

mod capture;
mod crosshair;
mod highlight;
mod notices;
mod panel;
mod readout;
mod veil;

use bevy::prelude::*;

use crate::{ViewPlugin, assets::shown_if};

const CAPTION: Color = Color::srgba(0.04, 0.06, 0.1, 0.72);

pub fn plugin(app: &mut App) {
    app.add_plugins((highlight::plugin, notices::plugin, panel::plugin, veil::plugin));
    if app.world().resource::<ViewPlugin>().on_keyboard {
        app.add_plugins((capture::plugin, crosshair::plugin, readout::plugin));
    }
}

/// Text on the window, dark-backed so that it reads against a white city.
fn caption(size: f32, node: Node) -> impl Bundle {
    (
        Text::default(),
        TextFont::from_font_size(size),
        BackgroundColor(CAPTION),
        Visibility::Hidden,
        Node {
            position_type: PositionType::Absolute,
            padding: UiRect::axes(px(10), px(6)),
            ..node
        },
    )
}

/// Hides the caption while it has nothing to say.
fn set_caption((mut text, mut visibility): (Mut<Text>, Mut<Visibility>), words: String) {
    visibility.set_if_neq(shown_if(!words.is_empty()));
    text.set_if_neq(Text(words));
}
