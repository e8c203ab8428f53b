//! Cuts off a player who acknowledges too little. lightyear would keep their messages for ever.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use lightyear::{
    prelude::{PacketNackSettings, Transport},
    transport::channel::ChannelKind,
};

use super::{pump::Reliable, socket::Traffic};

/// Over a minute's worth. A game that is loading or hitching still acknowledges, from this thread.
const MOST_MESSAGES: usize = 2048;
/// Four of the largest level.
const MOST_BYTES: usize = 16 << 20;
/// For an acknowledgement. lightyear's own may be shorter than the gap between a player's packets.
const LEAST_WAIT: Duration = Duration::from_secs(2);

/// The reliable messages that a player has yet to acknowledge.
#[derive(Component, Default)]
pub struct Owed {
    /// lightyear numbers a channel's messages from 0, in the order that it is given them.
    next: u16,
    lengths: HashMap<u16, usize>,
}

impl Owed {
    pub fn add(&mut self, length: usize) {
        self.lengths.insert(self.next, length);
        self.next = self.next.wrapping_add(1);
    }

    fn is_too_much(&self) -> bool {
        self.lengths.len() > MOST_MESSAGES || self.lengths.values().sum::<usize>() > MOST_BYTES
    }
}

pub fn wait_for_late_acks(mut links: Query<&mut Transport, Added<Transport>>) {
    for mut transport in &mut links {
        let settings = PacketNackSettings { minimum_timeout: LEAST_WAIT, ..default() };
        transport.set_packet_nack_settings(settings);
    }
}

pub fn cut_off_debtors(mut links: Query<(&Transport, &mut Owed, &mut Traffic)>) {
    for (transport, mut owed, mut traffic) in &mut links {
        if let Some(channel) = transport.channel_send(ChannelKind::of::<Reliable>()) {
            for message in channel.message_acks() {
                owed.lengths.remove(&message.0);
            }
        }
        if owed.is_too_much() {
            traffic.closes = Some(Instant::now());
        }
    }
}
