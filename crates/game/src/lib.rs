//! Puts the gameplay crates together into a game that runs with no window, sound or device.

mod error;
mod game;
mod level_change;
mod plugins;
mod start;
mod transforms;

pub use error::Error;
pub use game::{Game, run_frames};
pub use start::{PresentGame, Start};
