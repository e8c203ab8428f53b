//! Carries claims, verdicts and poses between players and a server. Gameplay does not know
//! that it is there. `docs/co-op.md` says how it behaves.

mod addresses;
mod avatar;
mod client;
mod discovery;
mod error;
mod guards;
mod invite;
mod name;
mod packing;
mod protocol;
mod report;
mod router;
mod server;
mod transport;

pub use client::{Connection, ConnectionEnded, Identity, client};
pub use discovery::{LocalGame, LocalGames};
pub use error::JoinError;
pub use invite::{Invite, InviteError};
pub use name::PlayerName;
pub use protocol::SentLevel;
pub use router::PortForwarding;
pub use server::{Host, HostError, Listener, announce_level, server};
#[doc(hidden)]
pub use transport::Probe;
pub use transport::approval::{Code, JoinRequest, ask_to_join};

#[cfg(test)]
mod tests;
