//! Why a command could not do its work.

use std::{io, path::PathBuf};

use parapet_core::data::DataError;
use parapet_net::{HostError, InviteError, JoinError};
use parapet_storage::WriteError;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error(transparent)]
    Host(#[from] HostError),
    #[error(transparent)]
    Invite(#[from] InviteError),
    #[error(transparent)]
    Join(#[from] JoinError),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("{} cannot be {}, since it is also {}. Choose another name", .0.display(), .1, .2)]
    Clash(PathBuf, &'static str, &'static str),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Other(&'static str),
}

impl From<WriteError> for Error {
    fn from(WriteError(path, error): WriteError) -> Self {
        Self::Write(path, error)
    }
}

impl Error {
    /// On one line.
    pub fn summary(&self) -> String {
        match self {
            Self::Data(error) => error.summary(),
            _ => self.to_string(),
        }
    }
}
