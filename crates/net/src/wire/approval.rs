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

use super::knock::{Answer, Errand, Key, digest, knock, seal};
use crate::{
    client::JoinError,
    discovery::LocalGame,
    invite::{Invite, Secret},
    name::PlayerName,
};

const MOST_REQUESTS: usize = 3;
/// A request lasts this long after its last knock.
const REQUEST_LIFE: Duration = Duration::from_secs(2);

/// Names one request.
pub type Ticket = [u8; 16];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Code(u32);

impl Code {
    fn of(host: Key, newcomer: Key) -> Self {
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
pub struct Request {
    pub ticket: Ticket,
    pub name: PlayerName,
    pub code: Code,
}

fn public_key(private: Key) -> Key {
    x25519(private, X25519_BASEPOINT_BYTES)
}

fn commitment(public: Key) -> Key {
    digest("commitment", &[&public])
}

fn shared_pad(private: Key, theirs: Key) -> Key {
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
    let errand = |cookie| Errand::Ask {
        cookie,
        ticket,
        name: name.clone(),
        public: promised.get().map(|_| public),
    };
    let is_promised = |theirs| promised.get() == Some(commitment(theirs));
    let hear = |answer, _| match answer {
        // Only the first counts, since ours is known by the time of any other.
        Answer::Committed(theirs) => {
            promised.set(promised.get().or(Some(theirs)));
            Ok(None)
        }
        Answer::Waiting(theirs) if is_promised(theirs) => {
            show(Code::of(theirs, public));
            Ok(None)
        }
        Answer::Granted { public: theirs, sealed } if is_promised(theirs) => {
            Ok(Some(seal(sealed, shared_pad(private, theirs))))
        }
        Answer::Busy => Ok(None),
        Answer::Declined => Err(JoinError::Declined),
        _ => Err(JoinError::Interrupted),
    };
    let (secret, caller) = knock(&game.addresses, is_cancelled, errand, hear)?;
    Ok(Invite { addresses: vec![caller.address], secret })
}

/// The host's side.
#[derive(Default)]
pub struct Requests(Vec<Pending>);

struct Pending {
    ticket: Ticket,
    name: PlayerName,
    private: Key,
    public: Key,
    theirs: Option<Key>,
    last_knock: Instant,
    is_granted: Option<bool>,
}

impl Requests {
    pub fn waiting(&self) -> Vec<Request> {
        let is_open =
            |it: &&Pending| it.is_granted.is_none() && it.last_knock.elapsed() < REQUEST_LIFE;
        let open = self.0.iter().filter(is_open).filter_map(|it| {
            let code = Code::of(it.public, it.theirs?);
            Some(Request { ticket: it.ticket, name: it.name.clone(), code })
        });
        open.collect()
    }

    /// The code is checked too, since a ticket may have lapsed and been taken up by someone else.
    pub fn decide(&mut self, request: &Request, is_granted: bool) {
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
        theirs: Option<Key>,
        secret: Secret,
    ) -> Answer {
        self.0.retain(|it| it.last_knock.elapsed() < REQUEST_LIFE);
        let Some(pending) = self.0.iter_mut().find(|it| it.ticket == ticket) else {
            return match theirs {
                Some(_) => Answer::Lapsed,
                None if self.0.len() >= MOST_REQUESTS => Answer::Busy,
                None => self.open(ticket, name),
            };
        };
        (pending.last_knock, pending.theirs) = (Instant::now(), pending.theirs.or(theirs));
        let public = pending.public;
        match (pending.theirs, pending.is_granted) {
            (None, _) => Answer::Committed(commitment(public)),
            (_, None) => Answer::Waiting(public),
            (_, Some(false)) => Answer::Declined,
            (Some(theirs), Some(true)) => Answer::Granted {
                public,
                sealed: seal(secret, shared_pad(pending.private, theirs)),
            },
        }
    }

    fn open(&mut self, ticket: Ticket, name: PlayerName) -> Answer {
        let (private, last_knock) = (rand::random(), Instant::now());
        let public = public_key(private);
        let (theirs, is_granted) = (None, None);
        self.0.push(Pending { ticket, name, private, public, theirs, last_knock, is_granted });
        Answer::Committed(commitment(public))
    }
}

#[cfg(test)]
mod tests;
