//! The wire's limits, and the knocks and answers with which its other tests play each end.

mod holding;
mod streams;

use std::{
    net::{SocketAddr, UdpSocket},
    thread,
    time::Duration,
};

use super::knock::{Answer, Errand, Heading, KNOCK_LENGTH, MAGIC, encode, enter};
use crate::{client::JoinError, invite::Invite, protocol::VERSION};

/// Only a fault takes this long.
pub const PATIENCE: Duration = Duration::from_secs(20);

pub fn loopback() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

pub fn knock_of(errand: Errand) -> Vec<u8> {
    let mut bytes = encode(&(Heading { version: VERSION, nonce: u64::MAX }, errand));
    bytes.resize(KNOCK_LENGTH, 0);
    bytes
}

pub fn answer_in(packet: &[u8]) -> Answer {
    postcard::from_bytes::<(u64, Answer)>(&packet[MAGIC.len()..]).unwrap().1
}

/// A host who gives all of these to the first knock, whose nonce the script is told.
pub fn scripted_host(
    script: impl FnOnce(u64) -> Vec<(u64, Answer)> + Send + 'static,
) -> SocketAddr {
    let socket = UdpSocket::bind(loopback()).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let address = socket.local_addr().unwrap();
    thread::spawn(move || {
        let mut packet = [0; KNOCK_LENGTH];
        let (_, from) = socket.recv_from(&mut packet).unwrap();
        let heading: Heading = postcard::from_bytes(&packet[MAGIC.len()..]).unwrap();
        for answer in script(heading.nonce) {
            socket.send_to(&encode(&answer), from).unwrap();
        }
        // The port stays ours while the newcomer may knock at it.
        while socket.recv_from(&mut packet).is_ok() {}
    });
    address
}

#[test]
fn an_answer_to_another_knock_is_passed_over() {
    let host = scripted_host(|nonce| vec![(!nonce, Answer::Full), (nonce, Answer::WrongInvite)]);
    let invite = Invite { addresses: vec![host], secret: [7; 16] };
    assert!(matches!(enter(&invite, &false.into()), Err(JoinError::WrongInvite)));
}
