//! An invite: one string that holds a server's addresses and the secret that opens it.

use std::{
    fmt::{self, Display},
    net::SocketAddr,
    str::FromStr,
};

use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::addresses::is_local;

const PREFIX: &str = "parapet1-";
/// Bytes of digest that catch a mistyped invite, which would otherwise look like a dead host.
const CHECK_LENGTH: usize = 2;
/// Of pasted text, in which to look for one.
const MOST_WORDS: usize = 200;
const LONGEST_TEXT: usize = 16 << 10;
pub const MOST_ADDRESSES: usize = 4;

pub type Secret = [u8; 16];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invite {
    /// A player tries them all at once.
    pub addresses: Vec<SocketAddr>,
    pub(crate) secret: Secret,
}

#[derive(Debug, thiserror::Error)]
pub enum InviteError {
    #[error("an invite starts with `{PREFIX}`")]
    NotAnInvite,
    #[error("this invite is cut short or mistyped")]
    Damaged,
    #[error("this text is too long to be an invite")]
    TooLong,
}

impl Invite {
    fn decode(code: &str) -> Option<Self> {
        let bytes = BASE32_NOPAD.decode(code.to_uppercase().as_bytes()).ok()?;
        let (body, check) = bytes.split_last_chunk::<CHECK_LENGTH>()?;
        let invite: Self = postcard::from_bytes(body).ok()?;
        let is_usable = (1..=MOST_ADDRESSES).contains(&invite.addresses.len());
        (Sha256::digest(body).starts_with(check) && is_usable).then_some(invite)
    }

    /// Whether it reaches a local network, and no farther over IPv4.
    pub fn needs_forwarding(&self) -> bool {
        let ips = || self.addresses.iter().map(SocketAddr::ip);
        ips().any(|ip| !ip.is_loopback()) && ips().all(|ip| ip.is_ipv6() || is_local(ip))
    }
}

impl Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut bytes = postcard::to_stdvec(self).or(Err(fmt::Error))?;
        bytes.extend(&Sha256::digest(&bytes)[..CHECK_LENGTH]);
        write!(f, "{PREFIX}{}", BASE32_NOPAD.encode(&bytes).to_lowercase())
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    /// It may be among other words, and broken by spaces or line breaks.
    fn from_str(text: &str) -> Result<Self, InviteError> {
        if text.len() > LONGEST_TEXT {
            return Err(InviteError::TooLong);
        }
        let mut words: Vec<_> = text.split_whitespace().take(MOST_WORDS).collect();
        while !words.is_empty() {
            let text = words.concat().to_lowercase();
            let Some((_, rest)) = text.split_once(PREFIX) else {
                break;
            };
            let code = rest.split(|letter: char| !letter.is_ascii_alphanumeric()).next();
            if let Some(invite) = code.and_then(Self::decode) {
                return Ok(invite);
            }
            words.pop();
        }
        let has_prefix =
            text.split_whitespace().collect::<String>().to_lowercase().contains(PREFIX);
        Err(if has_prefix { InviteError::Damaged } else { InviteError::NotAnInvite })
    }
}
