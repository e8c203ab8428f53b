//! Text on the window, on a dark background.

use bevy::prelude::*;
use parapet_core::courier::LocalSettings;
use parapet_graphics::shown_if;

pub const BACKGROUND: Color = Color::srgba(0.04, 0.06, 0.1, 0.72);

pub fn scale_text(settings: LocalSettings, mut scale: If<ResMut<UiScale>>) {
    if settings.is_changed() {
        scale.0.0 = settings.text_size;
    }
}

/// Text on the window, dark-backed so that it reads against a white city.
pub fn text_box(size: f32, node: Node) -> impl Bundle {
    (
        Text::default(),
        TextFont::from_font_size(size),
        BackgroundColor(BACKGROUND),
        Visibility::Hidden,
        Node {
            position_type: PositionType::Absolute,
            padding: UiRect::axes(px(10), px(6)),
            ..node
        },
    )
}

/// Hides the box while it has nothing to say.
pub fn set_text_box((mut text, mut visibility): (Mut<Text>, Mut<Visibility>), words: String) {
    visibility.set_if_neq(shown_if(!words.is_empty()));
    text.set_if_neq(Text(words));
}
