//! The server's socket and its connections, as a resource.

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, Mutex, mpsc},
};

use bevy::prelude::*;
use parapet_core::{data::Rules, id::PlayerId};

use super::{host::Host, peers::ConnectedPeer};
use crate::{
    addresses,
    error::Rejection,
    protocol::{SentLevel, ToPlayer},
    transport::{Delivery, Endpoint, Gate, Peer, Probe},
};

const USUAL_PORT: u16 = 47800;

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("UDP port {} is in use. Close the other game, or choose a port with --bind", .0.port())]
    PortInUse(SocketAddr),
    #[error("cannot listen on {0}: {1}")]
    Socket(SocketAddr, io::Error),
}

#[derive(Resource)]
pub struct Listener {
    pub(super) endpoint: Endpoint,
    pub(super) gate: Arc<Mutex<Gate>>,
    pub(super) removals: Mutex<mpsc::Receiver<PlayerId>>,
    pub(super) level: SentLevel,
    pub(super) rules: Rules,
    pub(super) last_player: PlayerId,
    /// Everyone who is connected, whether or not they have been let in yet.
    pub(super) peers: Vec<ConnectedPeer>,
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
            Endpoint::listen(address, gate.clone(), key).map_err(|error| match error.kind() {
                io::ErrorKind::AddrInUse => HostError::PortInUse(address),
                _ => HostError::Socket(address, error),
            })
        };
        let (endpoint, bound) =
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
        let (removals, last_player, peers) = (Mutex::new(removals), PlayerId(0), Vec::new());
        let level = SentLevel::new(level_file, level_text, 0, 0.0);
        Ok((Self { endpoint, gate, removals, level, rules, last_player, peers }, host))
    }

    /// One for each connection, the oldest first.
    #[doc(hidden)]
    pub fn probes(&self) -> Vec<Probe<'_>> {
        self.peers
            .iter()
            .map(|connected| Probe { endpoint: &self.endpoint, peer: connected.peer })
            .collect()
    }

    pub(super) fn reject(&mut self, peer: Peer, why: Rejection) {
        self.endpoint.send(peer, Delivery::Reliable, &ToPlayer::Rejected(why));
        self.endpoint.disconnect(peer);
        self.peers.retain(|connected| connected.peer != peer);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        while let Some(connected) = self.peers.last() {
            self.reject(connected.peer, Rejection::Ended);
        }
    }
}
