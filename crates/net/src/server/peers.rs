//! Everyone who is connected, whether or not they have been admitted.

use std::time::Instant;

use parapet_core::avatar::PlayerKey;

use crate::{name::PlayerName, transport::Peer};

pub type Hello = (Option<PlayerKey>, PlayerName);

pub struct ConnectedPeer {
    pub peer: Peer,
    pub since: Instant,
    /// Until they are answered.
    pub hello: Option<Hello>,
    pub is_admitted: bool,
}

impl ConnectedPeer {
    pub fn new(peer: Peer) -> Self {
        Self { peer, since: Instant::now(), hello: None, is_admitted: false }
    }
}
