//! What lies between the player and the world: the fade, highlights, notices and the flat
//! screen's display.

mod captions;
mod capture;
mod crosshair;
mod highlight;
mod notices;
mod panel;
mod readout;
mod veil;

use bevy::prelude::*;
use parapet_core::{courier::LocalSettings, data::TuningApp};

use crate::{Draw, ViewPlugin, assets::shown_if};

pub use captions::Captions;
pub use notices::HeadsetStatus;

pub const CAPTION: Color = Color::srgba(0.04, 0.06, 0.1, 0.72);

pub fn data(app: &mut App) {
    app.add_tuning::<captions::CaptionTable>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        data,
        captions::plugin,
        highlight::plugin,
        notices::plugin,
        panel::plugin,
        veil::plugin,
    ))
    .add_plugins((capture::plugin, crosshair::plugin, readout::plugin))
    .configure_sets(PostUpdate, DrawForKeyboard.in_set(Draw).run_if(is_on_keyboard))
    .add_systems(Update, scale_text)
    .add_systems(Update, hide_keyboard_display.run_if(resource_changed::<ViewPlugin>));
}

/// Shown only to a player at the mouse and keyboard.
#[derive(Component, Default)]
struct ForKeyboard;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct DrawForKeyboard;

fn is_on_keyboard(view: Res<ViewPlugin>) -> bool {
    view.on_keyboard
}

/// Each part shows itself again when it is next drawn.
fn hide_keyboard_display(mut parts: Query<&mut Visibility, With<ForKeyboard>>) {
    parts.iter_mut().for_each(|mut part| *part = Visibility::Hidden);
}

fn scale_text(settings: LocalSettings, mut scale: If<ResMut<UiScale>>) {
    if settings.is_changed() {
        scale.0.0 = settings.text_size;
    }
}

/// Text on the window, dark-backed so that it reads against a white city.
pub fn caption(size: f32, node: Node) -> impl Bundle {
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
pub fn set_caption((mut text, mut visibility): (Mut<Text>, Mut<Visibility>), words: String) {
    visibility.set_if_neq(shown_if(!words.is_empty()));
    text.set_if_neq(Text(words));
}
