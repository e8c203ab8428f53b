//! The game's data files: decoding, parsing, mods, and errors that show where a fault is.

mod digest;
mod error;
mod files;
mod hints;
mod overlay;
mod parse;
mod rules;
pub mod syntax;
mod text;

use bevy::prelude::*;

pub use digest::{digest_of_parts, digest_of_ron};
pub use error::DataError;
pub use files::Files;
pub use parse::parse_ron;
pub use rules::Rules;
pub use text::{Decoded, read_lossy, read_text};

pub fn plugin(app: &mut App) {
    app.add_message::<Notice>();
}

/// A line for the player to read.
#[derive(Message, Clone, Debug)]
pub struct Notice(pub String);

impl Notice {
    /// Letters in a line, as it is shown.
    pub const WIDTH: usize = 44;
}
