//! Turns a file's bytes into text.

use std::{fmt::Display, fs::File, io::Read, path::Path};

use super::{error::DataError, syntax::tokens};

/// Bytes in a text file. The largest that the game ships is under a hundredth of this.
const LARGEST_TEXT: usize = 4 << 20;

pub struct Decoded {
    pub text: String,
    /// Some bytes were not UTF-8, and U+FFFD stands for each.
    pub has_bad_bytes: bool,
}

/// A bad byte is an error, unless it is in a comment.
pub fn read_text(path: &Path) -> Result<String, DataError> {
    read_lossy(path)?.checked(path.display())
}

pub fn read_lossy(path: &Path) -> Result<Decoded, DataError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_TEXT as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| DataError::new(path.display(), error))?;
    Decoded::new(path.display(), &bytes)
}

impl Decoded {
    pub(super) fn new(file: impl Display, bytes: &[u8]) -> Result<Self, DataError> {
        if bytes.len() > LARGEST_TEXT {
            let limit = LARGEST_TEXT >> 20;
            return Err(DataError::new(file, format!("larger than {limit} MiB")));
        }
        let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(bytes);
        Ok(Self { text: text.into_owned(), has_bad_bytes })
    }

    pub(super) fn checked(self, file: impl Display) -> Result<String, DataError> {
        let find = || {
            tokens(&self.text)
                .find_map(|it| Some(it.start + it.text.find(char::REPLACEMENT_CHARACTER)?))
        };
        match self.has_bad_bytes.then(find).flatten() {
            Some(at) => {
                Err(DataError::new(file, super::hints::NOT_UTF_8).at(&self.text, at..at + 1))
            }
            None => Ok(self.text),
        }
    }
}
