//! What has arrived and waits for the game, with a count of the memory that it takes.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
};

use bevy::prelude::*;

use super::command::Peer;

/// Bytes that an arrival takes besides its message.
const OVERHEAD: usize = 64;

pub enum TransportEvent {
    Connected,
    Message(Vec<u8>),
    /// The percentage of a long message, or None once that is whole.
    Receiving(Option<u8>),
    /// Whether nothing has come from the peer for a while.
    Quiet(bool),
    Disconnected,
}

impl TransportEvent {
    fn size(&self) -> usize {
        OVERHEAD + if let Self::Message(bytes) = self { bytes.len() } else { 0 }
    }
}

#[derive(Resource, Clone)]
pub struct Inbox {
    arrived: mpsc::Sender<(Peer, TransportEvent)>,
    backlogs: Arc<Mutex<HashMap<Peer, usize>>>,
}

impl Inbox {
    pub fn new(arrived: mpsc::Sender<(Peer, TransportEvent)>) -> Self {
        Self { arrived, backlogs: default() }
    }

    pub fn put(&self, peer: Peer, event: TransportEvent) {
        *self.backlogs().entry(peer).or_default() += event.size();
        self.arrived.send((peer, event)).ok();
    }

    pub fn note_taken(&self, peer: Peer, event: &TransportEvent) {
        let mut backlogs = self.backlogs();
        backlogs.entry(peer).and_modify(|bytes| *bytes -= event.size());
        backlogs.retain(|_, bytes| *bytes > 0);
    }

    /// Bytes from that peer which the game has yet to take.
    pub fn backlog(&self, peer: Peer) -> usize {
        self.backlogs().get(&peer).copied().unwrap_or(0)
    }

    fn backlogs(&self) -> MutexGuard<'_, HashMap<Peer, usize>> {
        self.backlogs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
