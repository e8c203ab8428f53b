//! How a player and the authority talk. A player acts at once and writes a [`Claim`]; the authority
//! answers with [`Verdict`]s. Solo play passes both directly, and `net` carries them.

mod claim;
mod verdict;

pub use claim::{Claim, Claimed};
pub use verdict::{Refusal, Verdict};

use bevy::prelude::*;

use crate::schedule::{TakeOver, UnloadLevel};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Claimed>()
        .add_message::<Verdict>()
        .add_systems(UnloadLevel, drop_unread)
        .add_systems(TakeOver, drop_unread);
}

/// A run condition: everyone has been sent back to the checkpoint since it last ran.
pub fn on_retry(mut verdicts: MessageReader<Verdict>) -> bool {
    has_retry(verdicts.read())
}

/// It reads them all, so that none is met again.
pub fn has_retry<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> bool {
    verdicts.filter(|it| matches!(it, Verdict::Retry { .. })).count() > 0
}

/// They belong to the game that has ended, and systems that were idle in it have yet to read them.
fn drop_unread(mut claims: ResMut<Messages<Claimed>>, mut verdicts: ResMut<Messages<Verdict>>) {
    claims.clear();
    verdicts.clear();
}
