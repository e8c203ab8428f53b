//! Hides the HUD from a player who is not at the mouse and keyboard.

use bevy::prelude::*;
use parapet_graphics::{Draw, ViewOptions};

pub fn plugin(app: &mut App) {
    app.configure_sets(PostUpdate, DrawForKeyboard.in_set(Draw).run_if(is_on_keyboard))
        .add_systems(Update, hide_keyboard_display.run_if(resource_changed::<ViewOptions>));
}

/// Shown only to a player at the mouse and keyboard.
#[derive(Component, Default)]
pub struct KeyboardOnly;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct DrawForKeyboard;

fn is_on_keyboard(view: Res<ViewOptions>) -> bool {
    view.on_keyboard
}

/// Each part shows itself again when it is next drawn.
fn hide_keyboard_display(mut parts: Query<&mut Visibility, With<KeyboardOnly>>) {
    parts.iter_mut().for_each(|mut part| *part = Visibility::Hidden);
}
