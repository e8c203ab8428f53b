//! Moves messages between the game and lightyear's two channels, and cuts off a peer who would
//! have this end hold too much.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use lightyear::{prelude::*, transport::channel::ChannelKind};
use serde::{Deserialize, Serialize};

use super::{
    inbox::{Inbox, TransportEvent},
    socket::LinkActivity,
    stream::{Chunk, Incoming, Outgoing, Overrun},
};

/// Bytes that wait to be sent to one peer. The largest level fits.
const MOST_UNSENT: usize = 8 << 20;
/// Bytes that wait for a stalled game, beyond which unreliable messages are dropped.
const STALE_BACKLOG: usize = 64 << 10;
/// For an acknowledgement. lightyear's own may be shorter than the gap between a player's packets.
const LEAST_WAIT: Duration = Duration::from_secs(2);

/// In bytes, for each peer.
#[derive(Resource)]
pub struct PeerLimits {
    largest_message: usize,
    /// Waiting for a stalled game.
    backlog: usize,
    chunks_in_batch: usize,
}

impl PeerLimits {
    /// One acknowledgement covers 33 packets, so with 12 in a batch it may be lost once.
    pub const SERVER: Self =
        Self { largest_message: 16 << 10, backlog: 512 << 10, chunks_in_batch: 12 };
    /// A server takes 200 packets a second.
    pub const CLIENT: Self =
        Self { largest_message: 6 << 20, backlog: 8 << 20, chunks_in_batch: 4 };
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Unreliable(pub Vec<u8>);

pub fn send_chunks(
    limits: Res<PeerLimits>,
    mut links: Query<(&mut Outgoing, &mut MessageSender<Chunk>, &mut LinkActivity)>,
) {
    for (mut outgoing, mut sender, mut activity) in &mut links {
        if outgoing.bytes_waiting() > MOST_UNSENT {
            (*outgoing, activity.closes) = (default(), Some(Instant::now()));
        }
        for chunk in std::iter::from_fn(|| outgoing.next_chunk()).take(limits.chunks_in_batch) {
            sender.send::<Chunk>(chunk);
        }
    }
}

pub fn wait_for_late_acks(mut links: Query<&mut Transport, Added<Transport>>) {
    for mut transport in &mut links {
        let settings = PacketNackSettings { minimum_timeout: LEAST_WAIT, ..default() };
        transport.set_packet_nack_settings(settings);
    }
}

pub fn note_acks(mut links: Query<(&Transport, &mut Outgoing)>) {
    for (transport, mut outgoing) in &mut links {
        if let Some(channel) = transport.channel_send(ChannelKind::of::<Chunk>()) {
            channel.message_acks().iter().for_each(|message| outgoing.acknowledge(message.0));
        }
    }
}

pub fn receive(
    (inbox, limits): (Res<Inbox>, Res<PeerLimits>),
    // lightyear adds a receiver with its first message.
    mut links: Query<(
        Entity,
        &mut LinkActivity,
        &mut Incoming,
        Option<&mut MessageReceiver<Chunk>>,
        Option<&mut MessageReceiver<Unreliable>>,
    )>,
) {
    for (peer, mut activity, mut incoming, mut chunks, mut unreliable) in
        links.iter_mut().filter(|it| it.1.closes.is_none())
    {
        for Unreliable(bytes) in unreliable.iter_mut().flat_map(|it| it.receive()) {
            if inbox.backlog(peer) < STALE_BACKLOG {
                inbox.put(peer, TransportEvent::Message(bytes));
            }
        }
        let outcome = chunks.iter_mut().flat_map(|it| it.receive()).try_for_each(|chunk| {
            let before = incoming.percent_received();
            let messages = incoming.receive(chunk, limits.largest_message)?;
            if incoming.percent_received() != before {
                inbox.put(peer, TransportEvent::Receiving(incoming.percent_received()));
            }
            messages.into_iter().try_for_each(|bytes| {
                let fits = inbox.backlog(peer) + bytes.len() <= limits.backlog;
                fits.then(|| inbox.put(peer, TransportEvent::Message(bytes))).ok_or(Overrun)
            })
        });
        if outcome.is_err() {
            (*incoming, activity.closes) = (default(), Some(Instant::now()));
        }
    }
}
