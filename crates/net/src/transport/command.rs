//! What the game asks of the transport's thread.

use bevy::prelude::*;

use super::stream::Chunk;

pub type Peer = Entity;

#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    Reliable,
    /// It must fit in a packet.
    Unreliable,
    /// Unreliable, and replaced by the next one if that comes before the next packet leaves.
    Latest,
}

pub enum WorkerCommand {
    Send(Peer, Delivery, Vec<u8>),
    /// For tests, whatever the stream has come to.
    SendChunk(Peer, Chunk),
    Flush,
    Disconnect(Peer),
    Close,
}
