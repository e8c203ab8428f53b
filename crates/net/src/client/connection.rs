//! A player's connection to a server, as a resource.

use std::time::Instant;

use bevy::prelude::*;

use super::{guard_feed::GuardFeed, reported::Reported};
use crate::{
    invite::Invite,
    protocol::{PlayerRoster, SentLevel, ToServer},
    transport::{Delivery, Endpoint, Peer, Probe},
};

/// The connection has ended, for this reason. It is still to be left.
#[derive(Message)]
pub struct ConnectionEnded(pub String);

#[derive(Resource)]
pub struct Connection {
    /// It follows the host's, when that is replaced.
    pub invite: Invite,
    pub roster: PlayerRoster,
    /// The server runs in this process.
    pub is_host: bool,
    pub(super) endpoint: Endpoint,
    pub(super) server: Peer,
    pub(super) opened: Instant,
    /// Seconds since then, and since the last frame. Other machines keep to the wall clock,
    /// whatever this one's frames are said to last.
    pub(super) now: f64,
    pub(super) dt: f64,
    pub(super) feed: GuardFeed,
    pub(super) reported: Reported,
    pub(super) epoch: u8,
    /// The server's time at which the level began.
    pub(super) began_at: f64,
    pub(super) next_level: Option<SentLevel>,
}

impl Connection {
    pub(super) fn new(endpoint: Endpoint, server: Peer, invite: Invite, level: &SentLevel) -> Self {
        let (roster, feed, reported) = default();
        Self {
            invite,
            roster,
            is_host: false,
            endpoint,
            server,
            opened: Instant::now(),
            now: 0.0,
            dt: 0.0,
            feed,
            reported,
            epoch: level.epoch,
            began_at: level.began_at,
            next_level: None,
        }
    }

    /// The level that the server has gone on to, which must be loaded in this frame.
    pub fn next_level(&self) -> Option<&SentLevel> {
        self.next_level.as_ref()
    }

    pub fn enter_next_level(&mut self) {
        let Some(level) = self.next_level.take() else {
            return;
        };
        (self.epoch, self.began_at) = (level.epoch, level.began_at);
        (self.feed, self.reported) = default();
        let arrived = ToServer::Arrived { epoch: self.epoch, seconds: self.now };
        self.endpoint.send(self.server, Delivery::Reliable, &arrived);
    }

    #[doc(hidden)]
    pub fn probe(&self) -> Probe<'_> {
        Probe { endpoint: &self.endpoint, peer: self.server }
    }
}
