//! Which verdicts a player takes from a server.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    cue::CueKind,
    damage::{Cause, Zone},
    guard::NoiseKind,
    id::{Id, PlayerId},
    item::{ItemKind, ItemRecord, Ownership},
    math::Pose,
    mission::{ConsoleWork, Progress, Score},
};

const ID: Id = Id(1);
const BY: PlayerId = PlayerId::FIRST;

fn mission(seconds: f32, share: f32, done_for: f32) -> Verdict {
    let score = Score { seconds: seconds.into(), ..default() };
    Verdict::Mission(Progress {
        score,
        consoles: vec![ConsoleWork { share, done_for }],
        ..default()
    })
}

fn killed(pos: Vec3, dir: Vec3) -> Verdict {
    Verdict::Killed { target: ID, cause: Cause::Round, pos, dir }
}

/// One for each number that a verdict has, with that number set.
fn each_with(number: f32) -> Vec<Verdict> {
    let (pos, good) = (Vec3::X * number, Vec3::X);
    let (pose, kind, ownership) =
        (Pose::at(pos), ItemKind::Thing("core".into()), Ownership::Resting);
    let record = ItemRecord { id: ID, kind, ownership, pose, rounds: 0 };
    let (records, unknown, reserve) = (vec![record.clone()], Vec::new(), default());
    let hit = |pos, damage| Verdict::Hit {
        target: ID,
        cause: Cause::Round,
        zone: Zone::Head,
        damage,
        pos,
    };
    vec![
        Verdict::Item { by: None, record },
        Verdict::Resync { player: BY, refusal: None, audit: None, records, unknown, reserve },
        Verdict::Fired { by: BY, gun: ID, from: pos, dir: good },
        Verdict::Fired { by: BY, gun: ID, from: good, dir: pos },
        Verdict::Impact { pos, normal: good },
        Verdict::Impact { pos: good, normal: pos },
        killed(pos, good),
        killed(good, pos),
        Verdict::Cue { by: BY, kind: CueKind::Jump, pos },
        Verdict::Marked { by: BY, pos, guard: None },
        Verdict::GuardFired { guard: ID, to: pos },
        Verdict::Noise { kind: NoiseKind::Shot, pos, range: 1.0 },
        Verdict::Noise { kind: NoiseKind::Shot, pos: good, range: number },
        hit(pos, 1.0),
        hit(good, number),
        Verdict::Health { of: ID, health: number },
        Verdict::Reviving { of: ID, progress: number },
        Verdict::Retry { checkpoint: pose },
        mission(number, 1.0, 1.0),
        mission(1.0, number, 1.0),
        mission(1.0, 1.0, number),
    ]
}

#[test]
fn every_number_in_a_verdict_is_finite() {
    for number in [1.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for verdict in each_with(number) {
            assert_eq!(verdict.is_valid(), number.is_finite(), "{verdict:?}");
        }
    }
}

#[test]
fn directions_shares_times_and_words_are_in_range() {
    let words = |length| Verdict::CannotLoadLevel { why: "a".repeat(length) };
    assert!(words(4096).is_valid());
    for verdict in [
        words(4097),
        Verdict::Impact { pos: Vec3::X, normal: Vec3::ZERO },
        killed(Vec3::X, Vec3::X * 2.0),
        Verdict::Retry { checkpoint: Pose::new(Vec3::X, Quat::IDENTITY * 2.0) },
        mission(-1.0, 1.0, 1.0),
        mission(1.0, 1.5, 1.0),
    ] {
        assert!(!verdict.is_valid(), "{verdict:?}");
    }
}

#[test]
fn a_checkpoint_is_where_a_level_could_have_one() {
    let retry = |metres| Verdict::Retry { checkpoint: Pose::at(Vec3::splat(metres)) };
    assert_eq!(
        [100_000.0, 200_000.0, f32::MAX].map(|it| retry(it).is_valid()),
        [true, false, false]
    );
}
