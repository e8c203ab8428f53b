//! Damaged text is either refused by name or played, and never stops the game.

use std::{fs, process::Output};

use parapet_core::Files;
use parapet_net::Invite;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::{
    MEMORY_CAP,
    damage::{Tally, cases, damaged_text},
    under_cap,
};
use crate::{
    coop::party::Party,
    harness::Player,
    process::{Running, assets_with, run_after, text},
    staging::{Editing, built_in, level_text, start_with},
};

/// A few seconds of most things that a player can do.
const PLAY: [&str; 7] = [
    r#"{"setup": {"give": {"right": "pistol", "left": "smg"}}, "right": {"grip": 1}, "left": {"grip": 1}}"#,
    r#"{"setup": {"give": {"left": "rifle"}, "node": [0.0, 9.0, -9.0], "eye_height": 1.7}}"#,
    r#"{"right": {"trigger": 1}, "left": {"trigger": 1}, "move": [0.2, 1.0], "held": ["sprint"], "frames": 20}"#,
    r#"{"held": ["jump", "eject_left", "mass"], "turn": 1.0, "head": {"pos": [0.1, 1.2, 0.0]}, "frames": 10}"#,
    r#"{"held": ["dash", "grapple", "mark"], "right": {"grip": 0, "rot": [0.0, 0.7, 0.0, 0.7]}, "frames": 10}"#,
    r#"{"setup": {"place": [0.0, 6.0, 0.0], "velocity": [0.0, 1.0, -9.0]}, "held": ["glide"], "frames": 15}"#,
    r#"{"held": ["crouch", "strike"], "setup": {"block": {"pos": [1.0, 1.0, -4.0], "size": [1.0, 2.0, 3.0]}}, "frames": 20}"#,
];

const BUSY: &str = r#"
    guards: [
        (kind: "patrol", post: (at: Xyz(0.0, 0.0, -7.0), yaw: Degrees(180.0)), route: [Xyz(3.0, 0.0, -7.0)]),
        (kind: "marksman", post: (at: Xyz(4.0, 0.0, -9.0), yaw: Degrees(180.0))),
        (kind: "drone", post: (at: Xyz(-3.0, 3.0, -6.0))),
    ],
    parts: [
        (part: "stairs", at: Xyz(9.0, 0.0, 0.0), size: Xyz(2.0, 3.0, 6.0)),
        (part: "railing", at: Xyz(-9.0, 0.0, 0.0), size: Xyz(0.1, 1.1, 6.0)),
    ],
    winds: [((size: Xyz(4.0, 4.0, 4.0), strength: MetresPerSecondSquared(9.0)), (at: Xyz(0.0, 2.0, -3.0)))],
    rings: [(Metres(2.0), (at: Xyz(0.0, 6.0, -4.0)))],
"#;

fn play_with(flags: &[&str]) -> Output {
    run_after(MEMORY_CAP, &[&["drive", "--hz", "30"], flags].concat(), &PLAY.join("\n"))
}

/// Returns whether the input was accepted.
#[track_caller]
fn assert_ends_well(output: &Output, input: &[u8], file: &str) -> bool {
    let said = String::from_utf8_lossy(&output.stderr);
    let is_refused = output.status.code() == Some(1) && said.contains(file);
    assert!(
        (output.status.success() || is_refused) && !said.contains("panicked"),
        "{file}: {}: {said}\n{}",
        output.status,
        String::from_utf8_lossy(input)
    );
    for line in output.stdout.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()) {
        let now: Value = serde_json::from_slice(line).unwrap();
        let has_place = now["player"]["pos"].as_array().is_none_or(|it| !it.contains(&json!(null)));
        assert!(has_place, "{file}: the player is nowhere\n{}", String::from_utf8_lossy(input));
    }
    !is_refused
}

/// `check` is given each damaged copy and its path, and says whether it was accepted.
fn try_copies(samples: &[&str], how_many: u64, check: impl Fn(&str, &[u8]) -> bool) {
    let mut tally = Tally::default();
    for mut rng in cases(how_many) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("trial");
        let damaged = damaged_text(samples.choose(&mut rng).unwrap(), &mut rng);
        fs::write(&path, &damaged).unwrap();
        tally.add(check(text(&path), &damaged));
    }
    tally.assert_mixed();
}

#[test]
fn the_level_and_the_lines_are_good_until_they_are_damaged() {
    let assets = assets_with("levels/trial.ron", level_text(BUSY));
    let output = play_with(&["--assets", text(assets.path()), "--level", "trial"]);
    assert!(assert_ends_well(&output, BUSY.as_bytes(), "trial"));
    let replies = String::from_utf8(output.stdout).unwrap();
    assert_eq!(replies.lines().count(), PLAY.len());
    for (line, reply) in PLAY.iter().zip(replies.lines()) {
        assert_eq!(reply.parse::<Value>().unwrap().get("error"), None, "{line}");
    }
}

#[test]
fn levels() {
    let busy = level_text(BUSY);
    try_copies(&[include_str!("../samples/level_v1.ron"), &busy], 60, |path, damaged| {
        assert_ends_well(&play_with(&["--level", path]), damaged, "trial")
    });
}

#[test]
fn tuning() {
    let files = built_in();
    let is_rule = |name: &&str| {
        Files::RULES.iter().any(|folder| name.starts_with(folder)) && !name.starts_with("kit/")
    };
    let names: Vec<_> = files.iter().map(|(name, _)| name).filter(is_rule).collect();
    let mut tally = Tally::default();
    for (mut rng, name) in cases(2 * names.len() as u64).zip(names.iter().cycle()) {
        let damaged = damaged_text(&files.text(name).unwrap(), &mut rng);
        let assets = assets_with(name, &damaged);
        let level = assets.path().join("busy.ron");
        fs::write(&level, level_text(BUSY)).unwrap();
        let output = play_with(&["--assets", text(assets.path()), "--level", text(&level)]);
        tally.add(assert_ends_well(&output, &damaged, name));
    }
    tally.assert_mixed();
}

#[test]
fn guards_with_no_room_to_roam_are_reported() {
    let start = start_with(BUSY).editing("tuning/guards.ron", &[("roam", "Xyz(0.0, 0.0, 0.0)")]);
    let mut player = Player::from_start(start, 30.0);
    player.run(1.0);
    assert!(json!(player.take_events()).to_string().contains("less than a cell"));
}

/// A fault in one of these is told to the player, who plays on, and the file's bytes are kept.
fn try_stored(flag: &str, sample: &str) {
    try_copies(&[sample], 40, |path, damaged| {
        let output = play_with(&[flag, path]);
        assert!(assert_ends_well(&output, damaged, "trial"), "it must not stop the game");
        let kept = fs::read(path).or_else(|_| fs::read(format!("{path}.damaged-1")));
        assert_eq!(kept.unwrap(), damaged);
        !String::from_utf8_lossy(&output.stderr).contains("trial")
    });
}

#[test]
fn settings() {
    try_stored("--settings", include_str!("../samples/settings_v1.ron"));
}

#[test]
fn progress() {
    try_stored("--progress", include_str!("../samples/progress_v1.ron"));
}

#[test]
fn recordings() {
    let samples = [
        include_str!("../samples/recording_v1.jsonl"),
        include_str!("../samples/recording_v2.jsonl"),
    ];
    try_copies(&samples, 50, |path, damaged| {
        let output = run_after(MEMORY_CAP, &["replay", path, "--headless"], "");
        // A fault in the level that it holds is named after that level.
        assert_ends_well(&output, damaged, "parapet: ")
    });
}

#[test]
fn drive_lines() {
    let mut tally = Tally::default();
    for mut rng in cases(4) {
        let mut drive = Running::after(MEMORY_CAP, &["drive"]);
        for _ in 0..100 {
            // A line may well ask for hours of frames.
            let good = *PLAY.choose(&mut rng).unwrap();
            let good =
                good.split_once(r#", "frames""#).map_or(good.into(), |it| it.0.to_owned() + "}");
            let mut line = damaged_text(&good, &mut rng);
            line.retain(|&byte| byte != b'\n');
            if line.trim_ascii().is_empty() {
                continue;
            }
            let before = drive.send(json!({"frames": 0}));
            drive.write([&line[..], b"\n"].concat());
            let is_accepted = drive.reply().get("error").is_none();
            tally.add(is_accepted);
            assert!(is_accepted || drive.send(json!({"frames": 0})) == before);
        }
        assert!(drive.finish().success());
    }
    tally.assert_mixed();
}

#[test]
fn invites() {
    under_cap(|| {
        let written = Party::of(0, &[]).invite;
        let invite: Invite = written.parse().unwrap();
        let (mut tally, mut mistaken) = (Tally::default(), 0);
        for mut rng in cases(2000) {
            let damaged = damaged_text(&format!("Join me at 8.30: {written} (2 of 4)"), &mut rng);
            let read = String::from_utf8_lossy(&damaged).parse::<Invite>();
            tally.add(read.is_ok());
            mistaken += usize::from(read.is_ok_and(|read| read != invite));
        }
        tally.assert_mixed();
        // The secret is new in each run, and two check bytes let one in 65,536 by.
        assert!(mistaken <= cases(2).count(), "{mistaken}");
    });
}
