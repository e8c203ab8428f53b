//! What a player and a server say to each other.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use parapet_core::{
    authority::{Claim, Verdict},
    avatar::PlayerKey,
    courier::SpawnSlot,
    data::Rules,
    id::PlayerId,
};
use serde::{Deserialize, Serialize};

use crate::{
    error::{JoinError, Rejection},
    guards::PackedGuard,
    invite::Secret,
    name::PlayerName,
    report::Report,
};

/// Raise this with any change to a type that is sent.
pub const VERSION: u32 = 9;
pub const MOST_PLAYERS: u8 = SpawnSlot::COUNT;
/// In one message.
pub const MOST_VERDICTS: usize = 256;
/// Bytes in a message from a server, unless it has a level. A resync of every item fits.
const LARGEST_MESSAGE: usize = 256 << 10;
/// The first byte of `ToPlayer::Welcome`, and of `ToPlayer::Level`.
const HAS_LEVEL: [u8; 2] = [1, 5];
/// Bytes. Decoding a file of 4 MiB makes at most three of each.
const LARGEST_LEVEL: usize = 12 << 20;
const LONGEST_FILE_NAME: usize = 1024;
/// Deflate's usual balance of time and size.
const COMPRESSION: u8 = 6;

/// In the order of their numbers.
pub type PlayerRoster = Vec<(PlayerId, PlayerName)>;

#[derive(Serialize, Deserialize)]
pub enum ToServer {
    Hello {
        key: Option<PlayerKey>,
        name: PlayerName,
    },
    Claims(Vec<Claim>),
    Report(Box<Report>),
    /// Has loaded the level of that epoch. Reports from before `seconds` are of the last one.
    Arrived {
        epoch: u8,
        seconds: f64,
    },
}

#[derive(Serialize, Deserialize)]
pub enum ToPlayer {
    Rejected(Rejection),
    Welcome(Welcome),
    Verdicts(Vec<Verdict>),
    /// The level epoch, the server's clock in milliseconds, guards at that time, and reports.
    Poses(u8, u64, Vec<PackedGuard>, Vec<(PlayerId, Report)>),
    /// Everyone who is in the game now, and the secret that would let this player back in.
    Roster(PlayerRoster, Secret),
    Level(SentLevel),
    /// The first message. A player whose files match says hello.
    Rules(Rules),
}

impl ToPlayer {
    /// Nothing, for what no server would send.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        if bytes.len() > LARGEST_MESSAGE && !HAS_LEVEL.contains(&bytes[0]) {
            return None;
        }
        postcard::from_bytes(bytes).ok().filter(Self::is_possible)
    }

    fn is_possible(&self) -> bool {
        match self {
            Self::Welcome(Welcome { player, slot, level, .. }) => {
                *player >= PlayerId::FIRST && *slot < MOST_PLAYERS && level.is_possible()
            }
            Self::Level(level) => level.is_possible(),
            Self::Roster(roster, _) => {
                roster.len() <= usize::from(MOST_PLAYERS)
                    && roster.iter().all(|(player, _)| *player >= PlayerId::FIRST)
                    && roster.is_sorted_by(|(a, _), (b, _)| a < b)
            }
            // Verdicts, guards and reports are checked one by one, so that a bad one costs only itself.
            Self::Verdicts(verdicts) => verdicts.len() <= MOST_VERDICTS,
            Self::Rejected(_) | Self::Poses(..) | Self::Rules(_) => true,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub player: PlayerId,
    /// From 0, the lowest that was free.
    pub slot: u8,
    pub seed: u64,
    pub level: SentLevel,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SentLevel {
    pub file: String,
    /// Its text, deflated.
    packed: Arc<[u8]>,
    /// Counts the game's levels, so that a late message about one is not applied to the next.
    pub(crate) epoch: u8,
    /// By the server's clock.
    pub(crate) began_at: f64,
}

impl SentLevel {
    pub(crate) fn new(file: String, text: &str, epoch: u8, began_at: f64) -> Self {
        Self { file, packed: compress_to_vec(text.as_bytes(), COMPRESSION).into(), epoch, began_at }
    }

    pub fn text(&self) -> Result<String, JoinError> {
        let bytes = decompress_to_vec_with_limit(&self.packed, LARGEST_LEVEL).ok();
        bytes.and_then(|bytes| String::from_utf8(bytes).ok()).ok_or(JoinError::BadLevel)
    }

    fn is_possible(&self) -> bool {
        self.began_at.is_finite() && self.file.len() <= LONGEST_FILE_NAME
    }
}

/// Paces batches at 30 a second, since each packet costs about 70 bytes of headers.
#[derive(Default)]
pub struct Batching(Option<Instant>);

impl Batching {
    const INTERVAL: Duration = Duration::from_micros(33_333);

    pub fn is_due(&mut self) -> bool {
        let now = Instant::now();
        let due = self.0.unwrap_or(now);
        if now >= due {
            self.0 = Some((due + Self::INTERVAL).max(now));
        }
        now >= due
    }
}
