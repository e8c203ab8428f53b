//! The server's side of the handshake. It keeps no state for a stranger, and lightyear never sees
//! a packet from an address that has not proved that it holds the invite.

use std::{net::SocketAddr, time::Instant};

use super::{
    approval::JoinRequests,
    handshake::{
        Cookie, CryptoKey, HandshakeHeader, HandshakeReply, HandshakeRequest, MAGIC,
        REQUEST_LENGTH, digest, encode, seal,
    },
};
use crate::{addresses, invite::Secret, protocol::VERSION};

const COOKIE_SECONDS: u64 = 30;

pub struct Gate {
    pub secret: Secret,
    /// lightyear's. It is apart from the secret, so that an invite can be replaced in mid-game.
    pub key: CryptoKey,
    /// Whether there is a host to ask.
    pub takes_requests: bool,
    pub requests: JoinRequests,
    cookie_key: CryptoKey,
    opened: Instant,
}

impl Gate {
    pub fn new() -> Self {
        Self {
            secret: rand::random(),
            key: rand::random(),
            takes_requests: false,
            requests: JoinRequests::default(),
            cookie_key: rand::random(),
            opened: Instant::now(),
        }
    }

    /// No invite that has been given out works any longer.
    pub fn rotate_secret(&mut self) {
        self.secret = rand::random();
        self.requests = JoinRequests::default();
    }

    /// `admit` makes room for the address, and says whether there was any.
    pub fn answer(
        &mut self,
        packet: &[u8],
        from: SocketAddr,
        admit: impl FnOnce() -> bool,
    ) -> Option<Vec<u8>> {
        let body = packet.strip_prefix(MAGIC).filter(|_| packet.len() >= REQUEST_LENGTH)?;
        let (HandshakeHeader { version, nonce }, request) = postcard::take_from_bytes(body).ok()?;
        if version != VERSION {
            return Some(encode(&(nonce, HandshakeReply::OtherVersion)));
        }
        let period = (self.opened.elapsed().as_secs() / COOKIE_SECONDS).to_le_bytes();
        let whole = digest("cookie", &[&self.cookie_key, &period, from.to_string().as_bytes()]);
        let fresh: Cookie = *whole.first_chunk()?;
        let answer = match postcard::from_bytes(request).ok()? {
            HandshakeRequest::Enter { cookie, proof } if cookie == fresh => {
                // Digests are compared, so the time that this takes says nothing of the secret.
                let expected = digest("proof", &[&self.secret, &cookie]);
                if digest("compare", &[&proof]) != digest("compare", &[&expected]) {
                    HandshakeReply::WrongInvite
                } else if admit() {
                    HandshakeReply::Open(seal(self.key, digest("key", &[&self.secret, &cookie])))
                } else {
                    HandshakeReply::Full
                }
            }
            HandshakeRequest::Ask { cookie, ticket, name, public } if cookie == fresh => {
                match self.takes_requests && addresses::is_local(from.ip()) {
                    true => self.requests.answer(ticket, name, public, self.secret),
                    false => HandshakeReply::Declined,
                }
            }
            _ => HandshakeReply::Cookie(fresh),
        };
        Some(encode(&(nonce, answer)))
    }
}

#[cfg(test)]
mod tests;
