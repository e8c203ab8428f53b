//! Answers knocks. It keeps nothing for a stranger, and lightyear never sees a packet from an
//! address that has not proved that it holds the invite.

use std::{net::SocketAddr, time::Instant};

use super::{
    approval::Requests,
    knock::{Answer, Cookie, Errand, Heading, KNOCK_LENGTH, Key, MAGIC, digest, encode, seal},
};
use crate::{addresses, invite::Secret, protocol::VERSION};

const COOKIE_SECONDS: u64 = 30;

pub struct Gate {
    pub secret: Secret,
    /// lightyear's. It is apart from the secret, so that an invite can be replaced in mid-game.
    pub key: Key,
    /// Whether there is a host to ask.
    pub takes_requests: bool,
    pub requests: Requests,
    cookie_key: Key,
    opened: Instant,
}

impl Gate {
    pub fn new() -> Self {
        Self {
            secret: rand::random(),
            key: rand::random(),
            takes_requests: false,
            requests: Requests::default(),
            cookie_key: rand::random(),
            opened: Instant::now(),
        }
    }

    /// No invite that has been given out works any longer.
    pub fn change_lock(&mut self) {
        self.secret = rand::random();
        self.requests = Requests::default();
    }

    /// `admit` makes room for the address, and says whether there was any.
    pub fn answer(
        &mut self,
        packet: &[u8],
        from: SocketAddr,
        admit: impl FnOnce() -> bool,
    ) -> Option<Vec<u8>> {
        let body = packet.strip_prefix(MAGIC).filter(|_| packet.len() >= KNOCK_LENGTH)?;
        let (Heading { version, nonce }, errand) = postcard::take_from_bytes(body).ok()?;
        if version != VERSION {
            return Some(encode(&(nonce, Answer::OtherVersion)));
        }
        let period = (self.opened.elapsed().as_secs() / COOKIE_SECONDS).to_le_bytes();
        let whole = digest("cookie", &[&self.cookie_key, &period, from.to_string().as_bytes()]);
        let fresh: Cookie = *whole.first_chunk()?;
        let answer = match postcard::from_bytes(errand).ok()? {
            Errand::Enter { cookie, proof } if cookie == fresh => {
                // Digests are compared, so the time that this takes says nothing of the secret.
                let expected = digest("proof", &[&self.secret, &cookie]);
                if digest("compare", &[&proof]) != digest("compare", &[&expected]) {
                    Answer::WrongInvite
                } else if admit() {
                    Answer::Open(seal(self.key, digest("key", &[&self.secret, &cookie])))
                } else {
                    Answer::Full
                }
            }
            Errand::Ask { cookie, ticket, name, public } if cookie == fresh => {
                match self.takes_requests && addresses::is_local(from.ip()) {
                    true => self.requests.answer(ticket, name, public, self.secret),
                    false => Answer::Declined,
                }
            }
            _ => Answer::Cookie(fresh),
        };
        Some(encode(&(nonce, answer)))
    }
}

#[cfg(test)]
mod tests;
