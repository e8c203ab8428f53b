//! Where things are on the panel: metres from its middle, read from +Z. Every page has the same
//! size, so what a page says never changes what the player's controls do.

use bevy::prelude::*;

pub const SIZE: Vec2 = Vec2::new(1.06, 1.06);
pub const TITLE: Vec2 = Vec2::new(0.0, 0.47);
pub const TEXT: Vec2 = Vec2::new(0.0, 0.255);
/// The height of a line of text, and how many letters and lines there is room for.
pub const LINE_HEIGHT: f32 = 0.046;
pub const LETTERS: usize = 42;
pub const LINES: usize = 7;
pub const BUTTONS: usize = 6;
/// The two slots that share the row below them.
pub const BACK: usize = BUTTONS;
pub const CLOSE: usize = BUTTONS + 1;
const FIRST_BUTTON: f32 = 0.03;
const BUTTON_PITCH: f32 = 0.083;
const BUTTON_SIZE: Vec2 = Vec2::new(0.98, 0.073);

pub fn button(slot: usize) -> Rect {
    let middle = Vec2::Y * (FIRST_BUTTON - slot.min(BUTTONS) as f32 * BUTTON_PITCH);
    let mut row = Rect::from_center_size(middle, BUTTON_SIZE);
    let half_gap = (BUTTON_PITCH - BUTTON_SIZE.y) / 2.0;
    match slot {
        BACK => row.max.x = -half_gap,
        CLOSE => row.min.x = half_gap,
        _ => {}
    }
    row
}
