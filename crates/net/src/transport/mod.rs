//! Encrypted UDP through lightyear. It runs in a small app on a thread of its own, so that a
//! game which is loading, hitching or waiting for a script's next line stays connected.

pub mod approval;
mod channels;
mod command;
mod endpoint;
mod fragments;
mod gate;
pub mod handshake;
mod inbox;
mod probe;
mod socket;
mod stream;
mod worker;

pub use command::{Delivery, Peer};
pub use endpoint::Endpoint;
pub use gate::Gate;
pub use inbox::TransportEvent;
pub use probe::Probe;

#[cfg(test)]
mod tests;
