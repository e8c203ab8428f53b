//! Why a player cannot join a game, or is sent away from it.

use std::{io, net::SocketAddr};

use serde::{Deserialize, Serialize};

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
    #[error("cannot join: the host has different guns, guards, models or tuning, in {0}")]
    OtherRules(String),
    #[error("the host's level is damaged or too large")]
    BadLevel,
    #[error("cannot join: {0}")]
    Rejected(#[from] Rejection),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, thiserror::Error)]
pub enum Rejection {
    #[error("the host has a different version of Parapet")]
    Version,
    #[error("the game is full")]
    Full,
    #[error("the host has removed you from the game")]
    Removed,
    #[error("the server has removed you for sending too much")]
    Flooding,
    #[error("you have joined again, from another copy of the game")]
    Replaced,
    #[error("the host has ended the game")]
    Ended,
}
