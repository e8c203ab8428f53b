//! lightyear allocates whatever size the first fragment of a message claims. These run before it,
//! on what has been decrypted.

use bevy::prelude::*;
use lightyear::prelude::*;

use super::{Arrival, pump::Inbox};

/// lightyear's packets of whole messages and of acknowledgements, and those with a fragment.
const UNFRAGMENTED: [u8; 2] = [0, 4];
const FRAGMENT: u8 = 1;
/// Bytes.
const HEADER: usize = 13;
const MESSAGE_ID: usize = 2;
/// Just over the largest message.
const MOST_FRAGMENTS: u64 = 8192;

/// No honest player sends one.
pub fn refuse_all(mut links: Query<&mut Link, With<LinkOf>>) {
    links.iter_mut().for_each(|mut link| keep(&mut link, is_whole));
}

pub fn leave_over_huge_ones(inbox: Res<Inbox>, mut links: Query<(Entity, &mut Link)>) {
    let is_modest = |packet: &[u8]| claimed_count(packet).is_some_and(|it| it <= MOST_FRAGMENTS);
    for (server, mut link) in &mut links {
        let arrived = link.recv.len();
        keep(&mut link, |packet| is_whole(packet) || is_modest(packet));
        if link.recv.len() < arrived {
            inbox.put(Arrival::Disconnected(server));
        }
    }
}

fn keep(link: &mut Link, is_good: impl Fn(&[u8]) -> bool) {
    for _ in 0..link.recv.len() {
        if let Some(packet) = link.recv.pop().filter(|packet| is_good(packet)) {
            link.recv.push_raw(packet);
        }
    }
}

fn is_whole(packet: &[u8]) -> bool {
    packet.first().is_some_and(|kind| UNFRAGMENTED.contains(kind))
}

fn claimed_count(packet: &[u8]) -> Option<u64> {
    let (_channel, rest) = take_number(packet.get(HEADER..).filter(|_| packet[0] == FRAGMENT)?)?;
    let (_index, rest) = take_number(rest.get(MESSAGE_ID..)?)?;
    Some(take_number(rest)?.0)
}

/// As in QUIC, its first two bits give its length.
fn take_number(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let first = *bytes.first()?;
    let (own, rest) = bytes.split_at_checked(1 << (first >> 6))?;
    Some((own[1..].iter().fold(u64::from(first & 0x3f), |sum, &it| sum << 8 | u64::from(it)), rest))
}
