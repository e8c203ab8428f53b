//! Asking a host for the invite. The two ends agree on a key, and each shows a code that comes
//! from it, so someone in between would leave them with different codes.
//!
//! The host commits to its public key before it sees the newcomer's. Nobody can then choose a key
//! that gives the code they want, and each try at one shows up on the host's panel.

use std::{
    cell::Cell,
    fmt::{self, Display},
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use x25519_dalek::{X25519_BASEPOINT_BYTES, x25519};

use super::handshake::{
    CryptoKey, HandshakeReply, HandshakeRequest, Ticket, digest, exchange, seal,
};
use crate::{
    discovery::LocalGame,
    error::JoinError,
    invite::{Invite, Secret},
    name::PlayerName,
};

const MOST_REQUESTS: usize = 3;
/// A request lasts this long after its last packet.
const REQUEST_LIFE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Code(u32);

impl Code {
    fn of(host: CryptoKey, newcomer: CryptoKey) -> Self {
        let [a, b, c, d, ..] = digest("code", &[&host, &newcomer]);
        Self(u32::from_le_bytes([a, b, c, d]) % 1_000_000)
    }
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:03} {:03}", self.0 / 1000, self.0 % 1000)
    }
}

/// Someone who waits for the host's answer.
#[derive(Clone, PartialEq)]
pub struct JoinRequest {
    pub ticket: Ticket,
    pub name: PlayerName,
    pub code: Code,
}

fn public_key(private: CryptoKey) -> CryptoKey {
    x25519(private, X25519_BASEPOINT_BYTES)
}

fn commitment(public: CryptoKey) -> CryptoKey {
    digest("commitment", &[&public])
}

fn shared_pad(private: CryptoKey, theirs: CryptoKey) -> CryptoKey {
    digest("grant", &[&x25519(private, theirs)])
}

/// Asks the host of a game on the local network for its invite, and waits for their answer.
pub fn ask_to_join(
    game: &LocalGame,
    name: &PlayerName,
    is_cancelled: &AtomicBool,
    show: impl Fn(Code),
) -> Result<Invite, JoinError> {
    let (private, ticket) = (rand::random(), rand::random());
    let (public, promised) = (public_key(private), Cell::new(None));
    let request = |cookie| HandshakeRequest::Ask {
        cookie,
        ticket,
        name: name.clone(),
        public: promised.get().map(|_| public),
    };
    let is_promised = |theirs| promised.get() == Some(commitment(theirs));
    let on_reply = |answer, _| match answer {
        // Only the first counts, since ours is known by the time of any other.
        HandshakeReply::Committed(theirs) => {
            promised.set(promised.get().or(Some(theirs)));
            Ok(None)
        }
        HandshakeReply::Waiting(theirs) if is_promised(theirs) => {
            show(Code::of(theirs, public));
            Ok(None)
        }
        HandshakeReply::Granted { public: theirs, sealed } if is_promised(theirs) => {
            Ok(Some(seal(sealed, shared_pad(private, theirs))))
        }
        HandshakeReply::Busy => Ok(None),
        HandshakeReply::Declined => Err(JoinError::Declined),
        _ => Err(JoinError::Interrupted),
    };
    let (secret, attempt) = exchange(&game.addresses, is_cancelled, request, on_reply)?;
    Ok(Invite { addresses: vec![attempt.address], secret })
}

/// The host's side.
#[derive(Default)]
pub struct JoinRequests(Vec<Pending>);

struct Pending {
    ticket: Ticket,
    name: PlayerName,
    private: CryptoKey,
    public: CryptoKey,
    theirs: Option<CryptoKey>,
    last_heard: Instant,
    is_granted: Option<bool>,
}

impl JoinRequests {
    pub fn waiting(&self) -> Vec<JoinRequest> {
        let is_open =
            |it: &&Pending| it.is_granted.is_none() && it.last_heard.elapsed() < REQUEST_LIFE;
        let open = self.0.iter().filter(is_open).filter_map(|it| {
            let code = Code::of(it.public, it.theirs?);
            Some(JoinRequest { ticket: it.ticket, name: it.name.clone(), code })
        });
        open.collect()
    }

    /// The code is checked too, since a ticket may have lapsed and been taken up by someone else.
    pub fn decide(&mut self, request: &JoinRequest, is_granted: bool) {
        if self.waiting().contains(request)
            && let Some(pending) = self.0.iter_mut().find(|it| it.ticket == request.ticket)
        {
            pending.is_granted = Some(is_granted);
        }
    }

    pub fn answer(
        &mut self,
        ticket: Ticket,
        name: PlayerName,
        theirs: Option<CryptoKey>,
        secret: Secret,
    ) -> HandshakeReply {
        self.0.retain(|it| it.last_heard.elapsed() < REQUEST_LIFE);
        let Some(pending) = self.0.iter_mut().find(|it| it.ticket == ticket) else {
            return match theirs {
                Some(_) => HandshakeReply::Lapsed,
                None if self.0.len() >= MOST_REQUESTS => HandshakeReply::Busy,
                None => self.open(ticket, name),
            };
        };
        (pending.last_heard, pending.theirs) = (Instant::now(), pending.theirs.or(theirs));
        let public = pending.public;
        match (pending.theirs, pending.is_granted) {
            (None, _) => HandshakeReply::Committed(commitment(public)),
            (_, None) => HandshakeReply::Waiting(public),
            (_, Some(false)) => HandshakeReply::Declined,
            (Some(theirs), Some(true)) => HandshakeReply::Granted {
                public,
                sealed: seal(secret, shared_pad(pending.private, theirs)),
            },
        }
    }

    fn open(&mut self, ticket: Ticket, name: PlayerName) -> HandshakeReply {
        let (private, last_heard) = (rand::random(), Instant::now());
        let public = public_key(private);
        let (theirs, is_granted) = (None, None);
        self.0.push(Pending { ticket, name, private, public, theirs, last_heard, is_granted });
        HandshakeReply::Committed(commitment(public))
    }
}

#[cfg(test)]
mod tests;
