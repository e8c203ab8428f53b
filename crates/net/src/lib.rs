//! Carries claims, verdicts and poses between players and a server. Gameplay does not know
//! that it is there. `docs/co-op.md` says how it behaves.

mod addresses;
mod avatar;
mod client;
mod discovery;
mod guards;
mod invite;
mod name;
mod packing;
mod protocol;
mod report;
mod router;
mod server;
mod wire;

pub use client::{Connection, Identity, JoinError, Parted, client};
pub use discovery::{LocalGame, LocalGames};
pub use invite::{Invite, InviteError};
pub use name::PlayerName;
pub use protocol::SentLevel;
pub use server::{Host, HostError, Listener, Router, announce_level, server};
#[doc(hidden)]
pub use wire::Probe;
pub use wire::approval::{Code, Request, ask_to_join};

#[cfg(test)]
mod tests;
