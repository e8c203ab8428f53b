//! The server's end: it admits players, hands their claims to the authority, and passes on
//! its verdicts and everyone's poses.

mod door;
mod guests;
mod host;
mod level;
mod send;

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, Mutex, mpsc},
};

use bevy::prelude::*;
use parapet_core::{
    data::Rules,
    id::PlayerId,
    schedule::{FrameDone, UnloadLevel},
};

use crate::{
    addresses,
    protocol::{Rejection, SentLevel, ToPlayer},
    wire::{Delivery, Gate, Peer, Probe, Wire},
};

pub use host::{Host, Router};
pub use level::announce_level;

const USUAL_PORT: u16 = 47800;

/// Needs a [`Listener`] resource.
pub fn server(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (guests::receive, guests::note_stalls, door::remove_unwanted, door::greet).chain(),
    )
    .add_systems(UnloadLevel, level::keep_guests)
    .add_systems(FrameDone, send::send);
}

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("UDP port {} is in use. Close the other game, or choose a port with --bind", .0.port())]
    PortInUse(SocketAddr),
    #[error("cannot listen on {0}: {1}")]
    Socket(SocketAddr, io::Error),
}

#[derive(Resource)]
pub struct Listener {
    wire: Wire,
    gate: Arc<Mutex<Gate>>,
    removals: Mutex<mpsc::Receiver<PlayerId>>,
    level: SentLevel,
    rules: Rules,
    last_player: PlayerId,
    /// Everyone who is connected, whether or not they have been let in yet.
    callers: Vec<door::Caller>,
}

impl Listener {
    /// With no address it listens on the usual port of every one, in IPv4 and IPv6. The invite
    /// names `advertised`, or else this machine's own addresses.
    pub fn bind(
        address: Option<SocketAddr>,
        advertised: Option<SocketAddr>,
        level_file: String,
        level_text: &str,
        rules: Rules,
    ) -> Result<(Self, Host), HostError> {
        let gate = Gate::new();
        let (key, gate) = (gate.key, Arc::new(Mutex::new(gate)));
        let listen = |address| {
            Wire::listen(address, gate.clone(), key).map_err(|error| match error.kind() {
                io::ErrorKind::AddrInUse => HostError::PortInUse(address),
                _ => HostError::Socket(address, error),
            })
        };
        let (wire, bound) =
            match listen(address.unwrap_or((Ipv6Addr::UNSPECIFIED, USUAL_PORT).into())) {
                Err(HostError::Socket(..)) if address.is_none() => {
                    listen((Ipv4Addr::UNSPECIFIED, USUAL_PORT).into())
                }
                outcome => outcome,
            }?;
        let (remove, removals) = mpsc::channel();
        let addresses = advertised.map_or_else(|| addresses::reachable_at(bound), |it| vec![it]);
        let host = Host {
            gate: gate.clone(),
            removals: remove,
            bound,
            addresses,
            announcement: None,
            mapping: None,
        };
        let (removals, last_player, callers) = (Mutex::new(removals), PlayerId(0), Vec::new());
        let level = SentLevel::new(level_file, level_text, 0, 0.0);
        Ok((Self { wire, gate, removals, level, rules, last_player, callers }, host))
    }

    /// One for each connection, the oldest first.
    #[doc(hidden)]
    pub fn probes(&self) -> Vec<Probe<'_>> {
        self.callers.iter().map(|caller| Probe { wire: &self.wire, peer: caller.peer }).collect()
    }

    fn turn_away(&mut self, peer: Peer, why: Rejection) {
        self.wire.send(peer, Delivery::Reliable, &ToPlayer::TurnedAway(why));
        self.wire.disconnect(peer);
        self.callers.retain(|caller| caller.peer != peer);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        while let Some(caller) = self.callers.last() {
            self.turn_away(caller.peer, Rejection::Ended);
        }
    }
}

#[cfg(test)]
mod tests;
