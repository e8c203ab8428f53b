//! Takes the mouse on a click, and gives it back on Escape. An Escape that leaves the menu goes
//! back to play, and so takes the mouse.

use bevy::{
    input::{InputSystems, mouse::AccumulatedMouseMotion},
    prelude::*,
    window::{CursorGrabMode, CursorOptions, RawHandleWrapper, WindowFocused},
};
use parapet_flat::{FlatInput, MouseLook};
use parapet_graphics::ViewOptions;
use parapet_menu::Panel;
use wgpu::rwh::RawWindowHandle;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (halve_motion_on_x11, capture_mouse)
            .chain()
            .run_if(resource_exists::<MouseLook>)
            .after(InputSystems)
            .before(FlatInput),
    );
}

/// While the pointer is grabbed, X sends winit each raw motion twice: for the root window, and for
/// the grab.
fn halve_motion_on_x11(
    window: Single<&RawHandleWrapper>,
    mut motion: ResMut<AccumulatedMouseMotion>,
) {
    if matches!(window.get_window_handle(), RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)) {
        motion.delta /= 2.0;
    }
}

fn capture_mouse(
    (keys, panel, view): (Res<ButtonInput<KeyCode>>, Res<Panel>, Res<ViewOptions>),
    mut buttons: ResMut<ButtonInput<MouseButton>>,
    mut focus: MessageReader<WindowFocused>,
    mut cursor: Single<&mut CursorOptions>,
    mut look: ResMut<MouseLook>,
) {
    let has_left = focus.read().last().is_some_and(|change| !change.focused);
    let is_wanted = if keys.just_pressed(KeyCode::Escape) {
        panel.is_open()
    } else {
        look.has_mouse || buttons.just_pressed(MouseButton::Left)
    };
    let has_mouse = is_wanted && !has_left && view.on_keyboard;
    if has_mouse != look.has_mouse {
        // The click that takes the mouse is not a shot.
        buttons.reset_all();
        look.has_mouse = has_mouse;
        cursor.visible = !has_mouse;
        cursor.grab_mode = if has_mouse { CursorGrabMode::Locked } else { CursorGrabMode::None };
    }
}
