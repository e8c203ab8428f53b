//! Getting into a game, and the ways in which that fails.

use std::{
    io,
    net::SocketAddr,
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use super::Connection;
use crate::{
    Invite, PlayerName,
    protocol::{Rejection, ToPlayer, ToServer, Welcome},
    wire::{Arrival, Delivery, Wire, knock},
};

/// Long enough for a large level to arrive, once the server has answered at all.
const WELCOME_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug, thiserror::Error)]
pub enum JoinError {
    #[error("cannot start the connection: {0}")]
    Socket(#[from] io::Error),
    #[error(
        "no answer from {}. The game may have ended, or a router or firewall may be blocking \
         that UDP port",
        .0.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
    )]
    Unreachable(Vec<SocketAddr>),
    #[error(
        "the host is there, but this invite is not for the game that they are playing now. Ask them for a new one"
    )]
    WrongInvite,
    #[error("the host has said no")]
    Declined,
    #[error("the host did not answer your request")]
    NotAnswered,
    #[error("the connection was lost while joining")]
    Interrupted,
    #[error("cannot join: {0}")]
    TurnedAway(#[from] Rejection),
}

impl Connection {
    /// Waits until the server has let this player in. `assets` is their fingerprint.
    pub fn join(
        invite: &Invite,
        assets: u64,
        name: &PlayerName,
        is_cancelled: &AtomicBool,
    ) -> Result<(Self, Welcome), JoinError> {
        let (socket, address, key) = knock::enter(invite, is_cancelled)?;
        let (wire, start) = (Wire::connect(socket, address, key)?, Instant::now());
        while let Some(arrival) = wire.wait(WELCOME_TIMEOUT.saturating_sub(start.elapsed())) {
            match arrival {
                Arrival::Connected(server) => {
                    wire.send(
                        server,
                        Delivery::Reliable,
                        &ToServer::Hello { assets, name: name.clone() },
                    );
                }
                Arrival::Message(server, bytes) => match ToPlayer::decode(&bytes) {
                    Some(ToPlayer::Welcome(welcome)) => {
                        return Ok((
                            Self::new(wire, server, invite.clone(), &welcome.level),
                            welcome,
                        ));
                    }
                    Some(ToPlayer::TurnedAway(why)) => return Err(why.into()),
                    _ => {}
                },
                Arrival::Quiet(..) => {}
                Arrival::Disconnected(_) => break,
            }
        }
        Err(JoinError::Interrupted)
    }
}
