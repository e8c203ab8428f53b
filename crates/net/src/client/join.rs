//! Getting into a game, and the ways in which that fails.

use std::{
    io,
    net::SocketAddr,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use parapet_core::{avatar::PlayerKey, data::Files};

use super::Connection;
use crate::{
    invite::Invite,
    name::PlayerName,
    protocol::{Rejection, ToPlayer, ToServer, Welcome},
    wire::{Arrival, Delivery, Wire, knock},
};

/// For a server that keeps the connection and sends nothing on it, as one does while it loads.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// In a message about files that differ, and the letters of each.
const MOST_NAMED: (usize, usize) = (6, 60);

/// Who is joining.
#[derive(Clone, Default)]
pub struct Identity {
    pub name: PlayerName,
    /// It never leaves this machine. With none, nothing is kept for them while they are away.
    pub secret: Option<[u8; 32]>,
}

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
    TurnedAway(#[from] Rejection),
}

impl Connection {
    /// Waits until the server has let this player in. `show` is given the percentage of a large
    /// level as that arrives.
    pub fn join(
        invite: &Invite,
        files: &Files,
        me: &Identity,
        is_cancelled: &AtomicBool,
        mut show: impl FnMut(u8),
    ) -> Result<(Self, Welcome), JoinError> {
        let (socket, address, key) = knock::enter(invite, is_cancelled)?;
        let (wire, mut heard_at) = (Wire::connect(socket, address, key)?, Instant::now());
        while heard_at.elapsed() < LONGEST_SILENCE && !is_cancelled.load(Ordering::Relaxed) {
            let (server, message) = match wire.wait(POLL_INTERVAL) {
                Some((server, Arrival::Message(bytes))) => (server, ToPlayer::decode(&bytes)),
                Some((_, Arrival::Receiving(Some(percent)))) => {
                    heard_at = Instant::now();
                    show(percent);
                    continue;
                }
                Some((_, Arrival::Disconnected)) => break,
                _ => continue,
            };
            match message {
                Some(ToPlayer::Rules(rules)) => {
                    refuse_differences(&rules.differing_in(files))?;
                    let hello = ToServer::Hello { key: me.key_for(key), name: me.name.clone() };
                    wire.send(server, Delivery::Reliable, &hello);
                }
                Some(ToPlayer::Welcome(welcome)) => {
                    return Ok((Self::new(wire, server, invite.clone(), &welcome.level), welcome));
                }
                Some(ToPlayer::TurnedAway(why)) => return Err(why.into()),
                _ => {}
            }
        }
        Err(JoinError::Interrupted)
    }
}

impl Identity {
    /// It is another in each game, so that one host cannot pass for this player with the next.
    fn key_for(&self, game: knock::Key) -> Option<PlayerKey> {
        Some(PlayerKey(*knock::digest("player", &[&self.secret?, &game]).first_chunk()?))
    }
}

fn refuse_differences(paths: &[&str]) -> Result<(), JoinError> {
    if paths.is_empty() {
        return Ok(());
    }
    let plain =
        |path: &&str| path.chars().filter(|it| !it.is_control()).take(MOST_NAMED.1).collect();
    let mut named: Vec<String> = paths.iter().take(MOST_NAMED.0).map(plain).collect();
    named.extend(
        (paths.len() > named.len()).then(|| format!("and {} more", paths.len() - named.len())),
    );
    Err(JoinError::OtherRules(named.join(", ")))
}

#[cfg(test)]
mod tests;
