//! Messages from a server that a player passes over.

use parapet_core::{authority::Verdict, id::PlayerId};

use super::encoded;
use crate::protocol::{SentLevel, ToPlayer, Welcome};

fn is_taken(message: ToPlayer) -> bool {
    ToPlayer::decode(&encoded(&message)).is_some()
}

fn level(name_length: usize, began_at: f64) -> SentLevel {
    SentLevel::new("a".repeat(name_length), "", 0, began_at)
}

fn welcome(player: u16, slot: u8, level: SentLevel) -> ToPlayer {
    ToPlayer::Welcome(Welcome { player: PlayerId(player), slot, seed: 0, level })
}

#[test]
fn only_a_message_with_a_level_may_be_over_256_kib() {
    let is_taken_at = |message: &ToPlayer, length| {
        let mut bytes = encoded(message);
        bytes.resize(length, 0);
        ToPlayer::decode(&bytes).is_some()
    };
    let verdicts = ToPlayer::Verdicts(Vec::new());
    assert!(is_taken_at(&verdicts, 256 << 10));
    assert!(!is_taken_at(&verdicts, (256 << 10) + 1));
    assert!(is_taken_at(&ToPlayer::Level(level(1, 0.0)), 1 << 20));
    assert!(is_taken_at(&welcome(1, 0, level(1, 0.0)), 1 << 20));
}

#[test]
fn a_message_has_at_most_256_verdicts() {
    let verdicts = |count| ToPlayer::Verdicts(vec![Verdict::LevelEnding; count]);
    assert_eq!([256, 257].map(verdicts).map(is_taken), [true, false]);
}

#[test]
fn a_welcome_is_to_a_player_and_one_of_four_seats() {
    let welcomes = [(1, 3), (0, 3), (1, 4)].map(|(who, slot)| welcome(who, slot, level(1, 0.0)));
    assert_eq!(welcomes.map(is_taken), [true, false, false]);
}

#[test]
fn a_level_has_a_short_name_and_a_finite_time_however_it_comes() {
    let levels = || [level(1024, 0.0), level(1025, 0.0), level(1, f64::NAN)];
    assert_eq!(levels().map(ToPlayer::Level).map(is_taken), [true, false, false]);
    assert_eq!(levels().map(|it| is_taken(welcome(1, 0, it))), [true, false, false]);
}
