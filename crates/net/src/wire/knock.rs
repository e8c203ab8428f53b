//! What is said before a connection, in the clear: a newcomer proves that they hold the invite,
//! or asks the host for it. This has the messages and the knocking; `gate` answers.

use std::{
    net::{SocketAddr, UdpSocket},
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::approval::Ticket;
use crate::{
    addresses,
    client::JoinError,
    invite::{Invite, Secret},
    name::PlayerName,
    protocol::{Rejection, VERSION},
};

/// No packet of lightyear's starts with this.
pub const MAGIC: &[u8] = b"\xffPRPT";
/// Every knock is padded to this, more than any answer, so the server amplifies nothing.
pub const KNOCK_LENGTH: usize = 192;
const INTERVAL: Duration = Duration::from_millis(200);
const POLL_INTERVAL: Duration = Duration::from_millis(5);
const SILENCE: Duration = Duration::from_secs(6);
/// After one address has refused, for another to let us in. The first may be a stranger's game.
const SECOND_OPINION: Duration = Duration::from_secs(1);
const HOSTS_DECISION: Duration = Duration::from_secs(90);

/// Proves that a knock comes from the address that it claims.
pub type Cookie = [u8; 16];
pub type Key = [u8; 32];

/// A knock is this and then an [`Errand`]. This part, and `Answer::OtherVersion`, never change.
#[derive(Serialize, Deserialize)]
pub struct Heading {
    pub version: u32,
    /// The answer starts with it.
    pub nonce: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Errand {
    Hail,
    Enter {
        cookie: Cookie,
        proof: Key,
    },
    /// The key follows once the host has committed to theirs.
    Ask {
        cookie: Cookie,
        ticket: Ticket,
        name: PlayerName,
        public: Option<Key>,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    OtherVersion,
    Cookie(Cookie),
    WrongInvite,
    Full,
    /// With the connection's key, sealed by the invite's secret.
    Open(Key),
    /// With a digest of the host's public key.
    Committed(Key),
    /// With that key.
    Waiting(Key),
    /// Others are asking.
    Busy,
    /// The request has been forgotten, after a gap in the knocks.
    Lapsed,
    Declined,
    /// With the invite's secret, sealed by a key that only the two ends can work out.
    Granted {
        public: Key,
        sealed: Secret,
    },
}

/// Each use has a label of its own, and parts of fixed length before any other.
pub fn digest(label: &str, parts: &[&[u8]]) -> Key {
    parts.iter().fold(Sha256::new_with_prefix(label), Digest::chain_update).finalize().into()
}

/// Sealing twice with one pad gives back what was sealed.
pub fn seal<const N: usize>(bytes: [u8; N], pad: Key) -> [u8; N] {
    std::array::from_fn(|index| bytes[index] ^ pad[index])
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(message, MAGIC.to_vec()).unwrap_or_default()
}

pub struct Caller {
    socket: UdpSocket,
    pub address: SocketAddr,
    cookie: Option<Cookie>,
    due: Instant,
}

/// Knocks at every address until `hear` takes an answer or refuses it, or there is none.
pub fn knock<T>(
    addresses: &[SocketAddr],
    is_cancelled: &AtomicBool,
    errand: impl Fn(Cookie) -> Errand,
    hear: impl Fn(Answer, Cookie) -> Result<Option<T>, JoinError>,
) -> Result<(T, Caller), JoinError> {
    let (nonce, start) = (rand::random(), Instant::now());
    let open = |&address: &SocketAddr| {
        let socket = UdpSocket::bind(addresses::facing(address.ip())).ok()?;
        socket.connect(address).and(socket.set_nonblocking(true)).ok()?;
        Some(Caller { socket, address, cookie: None, due: start })
    };
    let mut callers: Vec<_> = addresses.iter().filter_map(open).collect();
    let (mut deadline, mut failure) = (start + SILENCE, JoinError::Unreachable(addresses.to_vec()));
    let mut buffer = [0; KNOCK_LENGTH];
    while !callers.is_empty() && Instant::now() < deadline && !is_cancelled.load(Ordering::Relaxed)
    {
        thread::sleep(POLL_INTERVAL);
        for nth in (0..callers.len()).rev() {
            let caller = &mut callers[nth];
            if caller.due <= Instant::now() {
                caller.due = Instant::now() + INTERVAL;
                let mut bytes = encode(&(
                    Heading { version: VERSION, nonce },
                    caller.cookie.map_or(Errand::Hail, &errand),
                ));
                bytes.resize(KNOCK_LENGTH, 0);
                caller.socket.send(&bytes).ok();
            }
            let reply = caller.socket.recv(&mut buffer).ok().and_then(|length| {
                let (echo, answer): (u64, _) =
                    postcard::from_bytes(buffer[..length].strip_prefix(MAGIC)?).ok()?;
                (echo == nonce).then_some(answer)
            });
            let outcome = match reply {
                None => continue,
                Some(Answer::Cookie(cookie)) => {
                    if caller.cookie.replace(cookie) != Some(cookie) {
                        caller.due = Instant::now();
                    }
                    continue;
                }
                Some(Answer::OtherVersion) => Err(Rejection::Version.into()),
                Some(Answer::Full) => Err(Rejection::Full.into()),
                Some(answer) => hear(answer, caller.cookie.unwrap_or_default()),
            };
            match outcome {
                Ok(Some(taken)) => return Ok((taken, callers.swap_remove(nth))),
                Ok(None) if start.elapsed() > HOSTS_DECISION => return Err(JoinError::NotAnswered),
                Ok(None) => deadline = Instant::now() + SILENCE,
                Err(why) => {
                    (failure, deadline) = (why, Instant::now() + SECOND_OPINION);
                    callers.swap_remove(nth);
                }
            }
        }
    }
    Err(failure)
}

/// Gives a socket that the server will listen to, its address, and the connection's key.
pub fn enter(
    invite: &Invite,
    is_cancelled: &AtomicBool,
) -> Result<(UdpSocket, SocketAddr, Key), JoinError> {
    let secret = &invite.secret;
    let errand = |cookie| Errand::Enter { cookie, proof: digest("proof", &[secret, &cookie]) };
    let (key, caller) =
        knock(&invite.addresses, is_cancelled, errand, |answer, cookie| match answer {
            Answer::Open(sealed) => Ok(Some(seal(sealed, digest("key", &[secret, &cookie])))),
            _ => Err(JoinError::WrongInvite),
        })?;
    Ok((caller.socket, caller.address, key))
}
