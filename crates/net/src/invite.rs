//! An invite: one string that holds a server's address and the secret that opens it.

use std::{
    fmt::{self, Display},
    net::SocketAddr,
    str::FromStr,
};

use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const PREFIX: &str = "parapet1-";
/// Bytes of digest that catch a mistyped invite, which would otherwise look like a dead host.
const CHECK_LENGTH: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invite {
    pub address: SocketAddr,
    pub(crate) secret: [u8; 16],
}

#[derive(Debug, thiserror::Error)]
pub enum InviteError {
    #[error("an invite starts with `{PREFIX}`")]
    NotAnInvite,
    #[error("this invite is cut short or mistyped")]
    Damaged,
}

impl Invite {
    pub(crate) fn key(&self) -> [u8; 32] {
        Sha256::digest(self.secret).into()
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
        postcard::from_bytes(body).or(Err(InviteError::Damaged))
    }
}
