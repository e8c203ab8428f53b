//! Getting into a game, and the ways in which that fails.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use parapet_core::{avatar::PlayerKey, data::Files};

use super::connection::Connection;
use crate::{
    error::JoinError,
    invite::Invite,
    name::PlayerName,
    protocol::{ToPlayer, ToServer, Welcome},
    transport::{Delivery, Endpoint, TransportEvent, handshake},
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
        let (socket, address, key) = handshake::enter(invite, is_cancelled)?;
        let (endpoint, mut heard_at) = (Endpoint::connect(socket, address, key)?, Instant::now());
        while heard_at.elapsed() < LONGEST_SILENCE && !is_cancelled.load(Ordering::Relaxed) {
            let (server, message) = match endpoint.wait(POLL_INTERVAL) {
                Some((server, TransportEvent::Message(bytes))) => {
                    (server, ToPlayer::decode(&bytes))
                }
                Some((_, TransportEvent::Receiving(Some(percent)))) => {
                    heard_at = Instant::now();
                    show(percent);
                    continue;
                }
                Some((_, TransportEvent::Disconnected)) => break,
                _ => continue,
            };
            match message {
                Some(ToPlayer::Rules(rules)) => {
                    refuse_differences(&rules.differing_in(files))?;
                    let hello = ToServer::Hello { key: me.key_for(key), name: me.name.clone() };
                    endpoint.send(server, Delivery::Reliable, &hello);
                }
                Some(ToPlayer::Welcome(welcome)) => {
                    return Ok((
                        Self::new(endpoint, server, invite.clone(), &welcome.level),
                        welcome,
                    ));
                }
                Some(ToPlayer::Rejected(why)) => return Err(why.into()),
                _ => {}
            }
        }
        Err(JoinError::Interrupted)
    }
}

impl Identity {
    /// It is another in each game, so that one host cannot pass for this player with the next.
    fn key_for(&self, game: handshake::CryptoKey) -> Option<PlayerKey> {
        Some(PlayerKey(*handshake::digest("player", &[&self.secret?, &game]).first_chunk()?))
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
