//! The server's end: it admits players, hands their claims to the authority, and passes on
//! its verdicts and everyone's poses.

mod admission;
mod clients;
mod host;
mod level;
mod listener;
mod peers;
mod send;

use bevy::prelude::*;
use parapet_core::schedule::{FrameDone, UnloadLevel};

pub use host::Host;
pub use level::announce_level;
pub use listener::{HostError, Listener};

/// Needs a [`Listener`] resource.
pub fn server(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (clients::receive, clients::note_stalls, admission::remove_unwanted, admission::admit)
            .chain(),
    )
    .add_systems(UnloadLevel, level::keep_clients)
    .add_systems(FrameDone, send::send);
}

#[cfg(test)]
mod tests;
