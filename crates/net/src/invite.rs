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
}

impl Invite {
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

    fn from_str(text: &str) -> Result<Self, InviteError> {
        let text = text.split_whitespace().collect::<String>().to_lowercase();
        let code = text.strip_prefix(PREFIX).ok_or(InviteError::NotAnInvite)?;
        let bytes =
            BASE32_NOPAD.decode(code.to_uppercase().as_bytes()).or(Err(InviteError::Damaged))?;
        let (body, check) = bytes.split_last_chunk::<CHECK_LENGTH>().ok_or(InviteError::Damaged)?;
        if !Sha256::digest(body).starts_with(check) {
            return Err(InviteError::Damaged);
        }
        let is_usable = |invite: &Self| (1..=MOST_ADDRESSES).contains(&invite.addresses.len());
        postcard::from_bytes(body).ok().filter(is_usable).ok_or(InviteError::Damaged)
    }
}
