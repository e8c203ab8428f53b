//! What whoever started a server can see of it and do to it, from another thread.

use std::{
    net::SocketAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
};

use parapet_core::id::PlayerId;

use crate::{
    addresses,
    discovery::Announcement,
    invite::{Invite, MOST_ADDRESSES},
    name::PlayerName,
    router::{PortForwarding, PortMapping},
    transport::{Gate, approval::JoinRequest},
};

pub struct Host {
    pub(super) gate: Arc<Mutex<Gate>>,
    pub(super) removals: mpsc::Sender<PlayerId>,
    pub(super) bound: SocketAddr,
    pub(super) addresses: Vec<SocketAddr>,
    pub(super) announcement: Option<Announcement>,
    pub(super) mapping: Option<PortMapping>,
}

pub(super) fn lock(gate: &Mutex<Gate>) -> MutexGuard<'_, Gate> {
    gate.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Host {
    /// For friends.
    pub fn invite(&self) -> Invite {
        let public = match self.router() {
            PortForwarding::Open(address) => Some(address),
            _ => None,
        };
        let addresses =
            public.into_iter().chain(self.addresses.iter().copied()).take(MOST_ADDRESSES);
        Invite { addresses: addresses.collect(), secret: lock(&self.gate).secret }
    }

    /// For a player at this machine.
    pub fn local_invite(&self) -> Invite {
        Invite {
            addresses: vec![addresses::from_this_machine(self.bound)],
            secret: lock(&self.gate).secret,
        }
    }

    /// Lists the game on the local network, where anyone can then ask to join. A server that
    /// listens only to this machine stays unlisted.
    pub fn announce(&mut self, name: &PlayerName) -> Result<(), String> {
        if !self.bound.ip().is_loopback() {
            self.announcement =
                Some(Announcement::start(name, self.bound).map_err(|it| it.to_string())?);
            self.take_requests();
        }
        Ok(())
    }

    /// From now on, someone on the local network who has no invite can ask for it.
    pub fn take_requests(&self) {
        lock(&self.gate).takes_requests = true;
    }

    pub fn is_listed(&self) -> bool {
        self.announcement.is_some()
    }

    pub fn requests(&self) -> Vec<JoinRequest> {
        lock(&self.gate).requests.waiting()
    }

    pub fn answer(&self, request: &JoinRequest, is_granted: bool) {
        lock(&self.gate).requests.decide(request, is_granted);
    }

    /// This also replaces the invite, so that they cannot come back.
    pub fn remove(&self, player: PlayerId) {
        lock(&self.gate).rotate_secret();
        self.removals.send(player).ok();
    }

    /// Asks the router to forward the game's port, until this is dropped.
    pub fn map_port(&mut self) {
        self.mapping = Some(PortMapping::start(self.bound));
    }

    pub fn port(&self) -> u16 {
        self.bound.port()
    }

    pub fn router(&self) -> PortForwarding {
        self.mapping.as_ref().map(PortMapping::state).unwrap_or_default()
    }
}
