//! What a player is called.

use std::{
    fmt::{self, Display},
    str::FromStr,
};

use serde::{Deserialize, Serialize};

const MOST_LETTERS: usize = 20;

/// Empty for a player who gave none. It holds nothing that a terminal or a panel would obey.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PlayerName(String);

#[derive(Debug, thiserror::Error)]
#[error("a name has at most {MOST_LETTERS} letters")]
pub struct TooLong;

impl PlayerName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for PlayerName {
    type Err = TooLong;

    fn from_str(text: &str) -> Result<Self, TooLong> {
        let is_plain = |letter: char| letter.is_alphanumeric() || letter.is_ascii_graphic();
        let words: Vec<_> =
            text.split(|letter| !is_plain(letter)).filter(|word| !word.is_empty()).collect();
        let name = words.join(" ");
        (name.chars().count() <= MOST_LETTERS).then_some(Self(name)).ok_or(TooLong)
    }
}

impl TryFrom<String> for PlayerName {
    type Error = TooLong;

    fn try_from(text: String) -> Result<Self, TooLong> {
        text.parse()
    }
}

impl From<PlayerName> for String {
    fn from(name: PlayerName) -> Self {
        name.0
    }
}

impl Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.0.is_empty() { "A courier" } else { &self.0 })
    }
}
