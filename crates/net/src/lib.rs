//! Carries claims, verdicts and poses between players and a server. Gameplay does not know
//! that it is there.

mod client;
mod guards;
mod invite;
mod partners;
mod playback;
mod protocol;
mod report;
mod server;
mod wire;

pub use client::{Connection, JoinError, client};
pub use invite::{Invite, InviteError};
pub use protocol::Welcome;
pub use server::{HostError, Listener, server};
