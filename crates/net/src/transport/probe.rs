//! A way for tests to put bytes of their own on a connection, and to see the game's.

use super::{
    command::{Delivery, Peer, WorkerCommand},
    endpoint::Endpoint,
    inbox::TransportEvent,
    stream::Chunk,
};

pub struct Probe<'a> {
    pub(crate) endpoint: &'a Endpoint,
    pub(crate) peer: Peer,
}

impl Probe<'_> {
    /// To the other end, reliably.
    pub fn send(&self, bytes: Vec<u8>) {
        self.endpoint.send_bytes(self.peer, Delivery::Reliable, bytes);
    }

    /// In fragments, if it is too large for a packet.
    pub fn send_unreliably(&self, bytes: Vec<u8>) {
        self.endpoint.send_bytes(self.peer, Delivery::Unreliable, bytes);
    }

    /// A piece of the reliable stream, out of its turn.
    pub fn send_chunk(&self, number: u16, bytes: Vec<u8>) {
        self.endpoint
            .commands
            .send(WorkerCommand::SendChunk(self.peer, Chunk { number, bytes }))
            .ok();
    }

    /// This end takes it in its next frame, as if the other had sent it.
    pub fn forge(&self, bytes: Vec<u8>) {
        self.endpoint.inbox.put(self.peer, TransportEvent::Message(bytes));
    }

    /// The messages that have arrived from anyone. The game gets none of what was waiting.
    pub fn intercept(&self) -> Vec<Vec<u8>> {
        let events = std::iter::from_fn(|| self.endpoint.next());
        let messages = events.filter_map(|(_, event)| match event {
            TransportEvent::Message(bytes) => Some(bytes),
            _ => None,
        });
        messages.collect()
    }
}
