//! The transport's limits, and the handshake packets with which its other tests play each end.

mod backlog;
mod streams;

use std::{
    net::{SocketAddr, UdpSocket},
    thread,
    time::Duration,
};

use super::handshake::{
    HandshakeHeader, HandshakeReply, HandshakeRequest, MAGIC, REQUEST_LENGTH, encode, enter,
};
use crate::{error::JoinError, invite::Invite, protocol::VERSION};

/// Only a fault takes this long.
pub const PATIENCE: Duration = Duration::from_secs(20);

pub fn loopback() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

pub fn request_packet(request: HandshakeRequest) -> Vec<u8> {
    let mut bytes = encode(&(HandshakeHeader { version: VERSION, nonce: u64::MAX }, request));
    bytes.resize(REQUEST_LENGTH, 0);
    bytes
}

pub fn reply_in(packet: &[u8]) -> HandshakeReply {
    postcard::from_bytes::<(u64, HandshakeReply)>(&packet[MAGIC.len()..]).unwrap().1
}

/// A host who gives all of these to the first handshake, whose nonce the script is told.
pub fn scripted_host(
    script: impl FnOnce(u64) -> Vec<(u64, HandshakeReply)> + Send + 'static,
) -> SocketAddr {
    let socket = UdpSocket::bind(loopback()).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let address = socket.local_addr().unwrap();
    thread::spawn(move || {
        let mut packet = [0; REQUEST_LENGTH];
        let (_, from) = socket.recv_from(&mut packet).unwrap();
        let heading: HandshakeHeader = postcard::from_bytes(&packet[MAGIC.len()..]).unwrap();
        for answer in script(heading.nonce) {
            socket.send_to(&encode(&answer), from).unwrap();
        }
        // The port stays ours while the newcomer may send to it.
        while socket.recv_from(&mut packet).is_ok() {}
    });
    address
}

#[test]
fn a_reply_to_another_request_is_passed_over() {
    let host = scripted_host(|nonce| {
        vec![(!nonce, HandshakeReply::Full), (nonce, HandshakeReply::WrongInvite)]
    });
    let invite = Invite { addresses: vec![host], secret: [7; 16] };
    assert!(matches!(enter(&invite, &false.into()), Err(JoinError::WrongInvite)));
}
