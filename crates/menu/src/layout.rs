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
pub const ROWS: usize = 6;
/// The two slots after those of a page, which share the row below them.
pub const BACK: usize = 3 * ROWS;
pub const CLOSE: usize = BACK + 1;
const FIRST_BUTTON: f32 = 0.03;
const BUTTON_PITCH: f32 = 0.083;
const BUTTON_SIZE: Vec2 = Vec2::new(0.98, 0.073);

/// The part of a row that starts `from` of the way along it, and takes that share of it.
pub(crate) fn button(row: usize, from: f32, share: f32) -> Rect {
    let gap = BUTTON_PITCH - BUTTON_SIZE.y;
    let width = BUTTON_SIZE.x + gap;
    let middle =
        Vec2::new((from + share / 2.0 - 0.5) * width, FIRST_BUTTON - row as f32 * BUTTON_PITCH);
    Rect::from_center_size(middle, BUTTON_SIZE.with_x(share * width - gap))
}
