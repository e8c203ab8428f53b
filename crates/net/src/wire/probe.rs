//! A way for tests to put bytes of their own on a connection, and to see the game's.

use super::{Delivery, Order, Peer, Wire, inbox::Arrival, stream::Chunk};

pub struct Probe<'a> {
    pub(crate) wire: &'a Wire,
    pub(crate) peer: Peer,
}

impl Probe<'_> {
    /// To the other end, reliably.
    pub fn send(&self, bytes: Vec<u8>) {
        self.wire.send_bytes(self.peer, Delivery::Reliable, bytes);
    }

    /// In fragments, if it is too large for a packet.
    pub fn send_unreliably(&self, bytes: Vec<u8>) {
        self.wire.send_bytes(self.peer, Delivery::Unreliable, bytes);
    }

    /// A piece of the reliable stream, out of its turn.
    pub fn send_chunk(&self, number: u16, bytes: Vec<u8>) {
        self.wire.orders.send(Order::SendChunk(self.peer, Chunk { number, bytes })).ok();
    }

    /// This end takes it in its next frame, as if the other had sent it.
    pub fn forge(&self, bytes: Vec<u8>) {
        self.wire.inbox.put(self.peer, Arrival::Message(bytes));
    }

    /// The messages that have arrived from anyone. The game gets none of what was waiting.
    pub fn intercept(&self) -> Vec<Vec<u8>> {
        let arrivals = std::iter::from_fn(|| self.wire.next());
        let messages = arrivals.filter_map(|(_, arrival)| match arrival {
            Arrival::Message(bytes) => Some(bytes),
            _ => None,
        });
        messages.collect()
    }
}
