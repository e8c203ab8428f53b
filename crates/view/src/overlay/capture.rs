//! Takes the mouse on a click, and gives it back on Escape. An Escape that leaves the menu goes
//! back to play, and so takes the mouse.

use bevy::{
    input::InputSystems,
    prelude::*,
    window::{CursorGrabMode, CursorOptions, WindowFocused},
};
use parapet_flat::{FlatInput, Look};
use parapet_menu::Panel;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, capture_mouse.after(InputSystems).before(FlatInput));
}

fn capture_mouse(
    (keys, panel): (Res<ButtonInput<KeyCode>>, Res<Panel>),
    mut buttons: ResMut<ButtonInput<MouseButton>>,
    mut focus: MessageReader<WindowFocused>,
    mut cursor: Single<&mut CursorOptions>,
    mut look: ResMut<Look>,
) {
    let has_left = focus.read().last().is_some_and(|change| !change.focused);
    let is_wanted = if keys.just_pressed(KeyCode::Escape) {
        panel.is_open()
    } else {
        look.has_mouse || buttons.just_pressed(MouseButton::Left)
    };
    let has_mouse = is_wanted && !has_left;
    if has_mouse != look.has_mouse {
        // The click that takes the mouse is not a shot.
        buttons.reset_all();
        look.has_mouse = has_mouse;
        cursor.visible = !has_mouse;
        cursor.grab_mode = if has_mouse { CursorGrabMode::Locked } else { CursorGrabMode::None };
    }
}
