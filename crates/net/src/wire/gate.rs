//! Answers knocks. It keeps nothing for a stranger, and lightyear never sees a packet from an
//! address that has not proved that it holds the invite.

use std::{
    net::SocketAddr,
    time::{Duration, Instant},
};

use super::knock::{
    Answer, Cookie, Errand, Heading, KNOCK_LENGTH, Key, MAGIC, digest, encode, public_key, seal,
    shared_pad,
};
use crate::{PlayerName, addresses, invite::Secret, protocol::VERSION};

const COOKIE_SECONDS: u64 = 30;
const MOST_REQUESTS: usize = 3;
/// A request lasts this long after its last knock.
const REQUEST_LIFE: Duration = Duration::from_secs(2);

pub struct Gate {
    pub secret: Secret,
    /// lightyear's. It is apart from the secret, so that an invite can be replaced in mid-game.
    pub key: Key,
    /// Whether there is a host to ask.
    pub takes_requests: bool,
    requests: Vec<Request>,
    cookie_key: Key,
    opened: Instant,
}

struct Request {
    name: PlayerName,
    public: Key,
    last_knock: Instant,
    /// Once it is granted: our public key, and the pad that seals the secret.
    decision: Option<Option<(Key, Key)>>,
}

impl Gate {
    pub fn new() -> Self {
        Self {
            secret: rand::random(),
            key: rand::random(),
            takes_requests: false,
            requests: Vec::new(),
            cookie_key: rand::random(),
            opened: Instant::now(),
        }
    }

    /// Those that wait for the host, each with what names it to [`Self::decide`].
    pub fn requests(&self) -> Vec<(Key, PlayerName)> {
        let open = self
            .requests
            .iter()
            .filter(|it| it.decision.is_none() && it.last_knock.elapsed() < REQUEST_LIFE);
        open.map(|request| (request.public, request.name.clone())).collect()
    }

    pub fn decide(&mut self, request: Key, is_granted: bool) {
        if let Some(request) = self.requests.iter_mut().find(|it| it.public == request) {
            let private = rand::random();
            request.decision = Some(
                is_granted.then(|| (public_key(private), shared_pad(private, request.public))),
            );
        }
    }

    /// No invite that has been given out works any longer.
    pub fn change_lock(&mut self) {
        self.secret = rand::random();
        self.requests.clear();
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
            Errand::Ask { cookie, name, public } if cookie == fresh => {
                self.consider(name, public, from)
            }
            _ => Answer::Cookie(fresh),
        };
        Some(encode(&(nonce, answer)))
    }

    fn consider(&mut self, name: PlayerName, public: Key, from: SocketAddr) -> Answer {
        if !self.takes_requests || !addresses::is_local(from.ip()) {
            return Answer::Declined;
        }
        self.requests.retain(|request| request.last_knock.elapsed() < REQUEST_LIFE);
        let Some(request) = self.requests.iter_mut().find(|request| request.public == public)
        else {
            if self.requests.len() < MOST_REQUESTS {
                self.requests.push(Request {
                    name,
                    public,
                    last_knock: Instant::now(),
                    decision: None,
                });
            }
            return Answer::Waiting;
        };
        request.last_knock = Instant::now();
        match request.decision {
            None => Answer::Waiting,
            Some(None) => Answer::Declined,
            Some(Some((public, pad))) => Answer::Granted { public, sealed: seal(self.secret, pad) },
        }
    }
}
