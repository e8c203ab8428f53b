//! What a player and a server say to each other.

use std::time::{Duration, Instant};

use parapet_core::{Claim, PlayerId, Verdict};
use serde::{Deserialize, Serialize};

use crate::{PlayerName, guards::PackedGuard, invite::Secret, report::Report};

/// Raise this with any change to a type that is sent.
pub const VERSION: u32 = 4;
pub const MOST_PLAYERS: u8 = parapet_core::Seat::COUNT;
/// Bytes from a server. The largest level fits, even if its file was UTF-16.
const LARGEST_MESSAGE: usize = 8 << 20;

/// In the order of their numbers.
pub type Roster = Vec<(PlayerId, PlayerName)>;

#[derive(Serialize, Deserialize)]
pub enum ToServer {
    Hello {
        assets: u64,
        name: PlayerName,
    },
    Claims(Vec<Claim>),
    Report(Box<Report>),
    /// Has loaded the level of that leg. Reports from before `seconds` are of the last one.
    Arrived {
        leg: u8,
        seconds: f64,
    },
}

#[derive(Serialize, Deserialize)]
pub enum ToPlayer {
    TurnedAway(Rejection),
    Welcome(Welcome),
    Verdicts(Vec<Verdict>),
    /// The leg, the server's clock in milliseconds, some guards at that time, and partners' reports.
    Poses(u8, u64, Vec<PackedGuard>, Vec<(PlayerId, Report)>),
    /// Everyone who is in the game now, and the secret that would let this player back in.
    Roster(Roster, Secret),
    Level(SentLevel),
}

impl ToPlayer {
    /// Nothing, for what no server would send.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        if bytes.len() > LARGEST_MESSAGE {
            return None;
        }
        postcard::from_bytes(bytes).ok().filter(Self::is_possible)
    }

    fn is_possible(&self) -> bool {
        match self {
            Self::Welcome(Welcome { player, seat, level, .. }) => {
                *player >= PlayerId::FIRST && *seat < MOST_PLAYERS && level.began_at.is_finite()
            }
            Self::Level(level) => level.began_at.is_finite(),
            Self::Roster(roster, _) => {
                roster.len() <= usize::from(MOST_PLAYERS)
                    && roster.iter().all(|(player, _)| *player >= PlayerId::FIRST)
                    && roster.is_sorted_by(|(a, _), (b, _)| a < b)
            }
            // Verdicts, guards and reports are checked one by one, so that a bad one costs only itself.
            Self::TurnedAway(_) | Self::Verdicts(_) | Self::Poses(..) => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, thiserror::Error)]
pub enum Rejection {
    #[error("the host has a different version of Parapet")]
    Version,
    #[error("the host has different guns, guards, models or tuning")]
    Assets,
    #[error("the game is full")]
    Full,
    #[error("the host has removed you from the game")]
    Removed,
    #[error("the server has removed you for sending too much")]
    Flooding,
    #[error("someone with your name has taken your place")]
    Replaced,
    #[error("the host has ended the game")]
    Ended,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub player: PlayerId,
    /// From 0, the lowest that was free.
    pub seat: u8,
    pub seed: u64,
    pub level: SentLevel,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SentLevel {
    pub file: String,
    pub text: String,
    /// Counts the game's levels, so that late news of one is not taken for the next.
    pub(crate) leg: u8,
    /// By the server's clock.
    pub(crate) began_at: f64,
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
