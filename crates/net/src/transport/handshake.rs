//! The unencrypted handshake before a connection: a newcomer proves that they hold the invite,
//! or asks the host for it. This has the messages and the client; `gate` is the server.

use std::{
    net::{SocketAddr, UdpSocket},
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    addresses,
    error::{JoinError, Rejection},
    invite::{Invite, Secret},
    name::PlayerName,
    protocol::VERSION,
};

/// No packet of lightyear's starts with this.
pub const MAGIC: &[u8] = b"\xffPRPT";
/// Every request is padded to this, more than any reply, so the server amplifies nothing.
pub const REQUEST_LENGTH: usize = 192;
const INTERVAL: Duration = Duration::from_millis(200);
const POLL_INTERVAL: Duration = Duration::from_millis(5);
const SILENCE: Duration = Duration::from_secs(6);
/// After one address has refused, for another to let us in. The first may be a stranger's game.
const WAIT_FOR_OTHERS: Duration = Duration::from_secs(1);
const APPROVAL_TIMEOUT: Duration = Duration::from_secs(90);

/// Proves that a request comes from the address that it claims.
pub type Cookie = [u8; 16];
pub type CryptoKey = [u8; 32];
/// Names one request.
pub type Ticket = [u8; 16];

/// Comes before each [`HandshakeRequest`]. It and `HandshakeReply::OtherVersion` never change.
#[derive(Serialize, Deserialize)]
pub struct HandshakeHeader {
    pub version: u32,
    /// The reply starts with it.
    pub nonce: u64,
}

#[derive(Serialize, Deserialize)]
pub enum HandshakeRequest {
    GetCookie,
    Enter {
        cookie: Cookie,
        proof: CryptoKey,
    },
    /// The key follows once the host has committed to theirs.
    Ask {
        cookie: Cookie,
        ticket: Ticket,
        name: PlayerName,
        public: Option<CryptoKey>,
    },
}

#[derive(Serialize, Deserialize)]
pub enum HandshakeReply {
    OtherVersion,
    Cookie(Cookie),
    WrongInvite,
    Full,
    /// With the connection's key, sealed by the invite's secret.
    Open(CryptoKey),
    /// With a digest of the host's public key.
    Committed(CryptoKey),
    /// With that key.
    Waiting(CryptoKey),
    /// Others are asking.
    Busy,
    /// The request has been forgotten, after a gap in its packets.
    Lapsed,
    Declined,
    /// With the invite's secret, sealed by a key that only the two ends can work out.
    Granted {
        public: CryptoKey,
        sealed: Secret,
    },
}

/// Each use has a label of its own, and parts of fixed length before any other.
pub fn digest(label: &str, parts: &[&[u8]]) -> CryptoKey {
    parts.iter().fold(Sha256::new_with_prefix(label), Digest::chain_update).finalize().into()
}

/// Sealing twice with one pad gives back what was sealed.
pub fn seal<const N: usize>(bytes: [u8; N], pad: CryptoKey) -> [u8; N] {
    std::array::from_fn(|index| bytes[index] ^ pad[index])
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(message, MAGIC.to_vec()).unwrap_or_default()
}

pub struct HandshakeAttempt {
    socket: UdpSocket,
    pub address: SocketAddr,
    cookie: Option<Cookie>,
    due: Instant,
}

/// Sends requests to every address until `on_reply` accepts or refuses a reply, or none comes.
pub fn exchange<T>(
    addresses: &[SocketAddr],
    is_cancelled: &AtomicBool,
    request: impl Fn(Cookie) -> HandshakeRequest,
    on_reply: impl Fn(HandshakeReply, Cookie) -> Result<Option<T>, JoinError>,
) -> Result<(T, HandshakeAttempt), JoinError> {
    let (nonce, start) = (rand::random(), Instant::now());
    let open = |&address: &SocketAddr| {
        let socket = UdpSocket::bind(addresses::facing(address.ip())).ok()?;
        socket.connect(address).and(socket.set_nonblocking(true)).ok()?;
        Some(HandshakeAttempt { socket, address, cookie: None, due: start })
    };
    let mut attempts: Vec<_> = addresses.iter().filter_map(open).collect();
    let (mut deadline, mut failure) = (start + SILENCE, JoinError::Unreachable(addresses.to_vec()));
    let mut buffer = [0; REQUEST_LENGTH];
    while !attempts.is_empty() && Instant::now() < deadline && !is_cancelled.load(Ordering::Relaxed)
    {
        thread::sleep(POLL_INTERVAL);
        for nth in (0..attempts.len()).rev() {
            let attempt = &mut attempts[nth];
            if attempt.due <= Instant::now() {
                attempt.due = Instant::now() + INTERVAL;
                let mut bytes = encode(&(
                    HandshakeHeader { version: VERSION, nonce },
                    attempt.cookie.map_or(HandshakeRequest::GetCookie, &request),
                ));
                bytes.resize(REQUEST_LENGTH, 0);
                attempt.socket.send(&bytes).ok();
            }
            let reply = attempt.socket.recv(&mut buffer).ok().and_then(|length| {
                let (echo, answer): (u64, _) =
                    postcard::from_bytes(buffer[..length].strip_prefix(MAGIC)?).ok()?;
                (echo == nonce).then_some(answer)
            });
            let outcome = match reply {
                None => continue,
                Some(HandshakeReply::Cookie(cookie)) => {
                    if attempt.cookie.replace(cookie) != Some(cookie) {
                        attempt.due = Instant::now();
                    }
                    continue;
                }
                Some(HandshakeReply::OtherVersion) => Err(Rejection::Version.into()),
                Some(HandshakeReply::Full) => Err(Rejection::Full.into()),
                Some(answer) => on_reply(answer, attempt.cookie.unwrap_or_default()),
            };
            match outcome {
                Ok(Some(taken)) => return Ok((taken, attempts.swap_remove(nth))),
                Ok(None) if start.elapsed() > APPROVAL_TIMEOUT => {
                    return Err(JoinError::NotAnswered);
                }
                Ok(None) => deadline = Instant::now() + SILENCE,
                Err(why) => {
                    (failure, deadline) = (why, Instant::now() + WAIT_FOR_OTHERS);
                    attempts.swap_remove(nth);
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
) -> Result<(UdpSocket, SocketAddr, CryptoKey), JoinError> {
    let secret = &invite.secret;
    let request =
        |cookie| HandshakeRequest::Enter { cookie, proof: digest("proof", &[secret, &cookie]) };
    let (key, attempt) =
        exchange(&invite.addresses, is_cancelled, request, |answer, cookie| match answer {
            HandshakeReply::Open(sealed) => {
                Ok(Some(seal(sealed, digest("key", &[secret, &cookie]))))
            }
            _ => Err(JoinError::WrongInvite),
        })?;
    Ok((attempt.socket, attempt.address, key))
}
