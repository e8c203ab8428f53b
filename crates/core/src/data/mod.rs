//! The game's data files: decoding, parsing, mods, and errors that show where a fault is.

mod digest;
mod error;
mod files;
mod hints;
mod model;
mod overlay;
mod parse;
mod rules;
mod summary;
pub mod syntax;
mod text;
mod tuning;

pub use digest::{digest_of_parts, digest_of_ron};
pub use error::DataError;
pub use files::Files;
pub use model::Model;
pub use parse::parse_ron;
pub use rules::Rules;
pub use text::{Decoded, read_lossy, read_text};
pub use tuning::{Tuning, TuningApp, load_tuning};
