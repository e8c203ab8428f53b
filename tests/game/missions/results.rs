//! The debrief, and `progress.ron`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::{coop::party::Guest, process::*};

fn home() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("trial.ron"), level_text(&mission_text(&[REACH], ""))).unwrap();
    let progress = folder.path().join("progress.ron");
    (folder, progress)
}

fn win(progress: &Path, after_seconds: u32) -> Guest {
    let mut player = Guest::start(&[
        "--level",
        text(&progress.with_file_name("trial.ron")),
        "--progress",
        text(progress),
    ]);
    player.send(json!({"frames": 30 * after_seconds + 1}));
    player.send(json!({"setup": {"place": [0, 0, -6]}, "frames": 3}));
    assert_eq!(player["mission"]["state"], "won");
    player
}

fn time_row(player: &Guest) -> Vec<&str> {
    let text = player["panel"]["text"].as_str().unwrap();
    text.lines()
        .find(|line| line.starts_with("Time "))
        .unwrap()
        .split_whitespace()
        .skip(1)
        .collect()
}

#[test]
fn the_debrief_sets_a_result_against_the_best_of_earlier_games_and_offers_another_try() {
    let (_folder, progress) = home();
    assert_eq!(time_row(&win(&progress, 7)), ["0:07", "-"]);
    assert_eq!(time_row(&win(&progress, 9)), ["0:09", "0:07"]);
    let mut player = win(&progress, 3);
    assert_eq!(time_row(&player), ["0:03", "0:07"]);
    assert!(player.reads("Times seen") && player.reads("Shots fired"));
    assert!(fs::read_to_string(&progress).unwrap().contains("wins: 3"));
    player.press("Play it again");
    player.send(json!({"frames": 30}));
    assert!(player["mission"]["state"] == "running" && player["panel"].is_null());
}

#[test]
fn shots_that_go_on_after_the_win_press_nothing() {
    let (folder, _) = home();
    let mut player = Guest::start(&["--level", text(&folder.path().join("trial.ron"))]);
    player.send(json!({"right": {"trigger": 1.0}, "frames": 3}));
    player.send(json!({"setup": {"place": [0, 0, -6]}, "frames": 3}));
    player.send(json!({"right": {"trigger": 0.0}, "frames": 1}));
    for _ in 0..3 {
        player.press("Play it again");
    }
    player.send(json!({"frames": 40}));
    assert_eq!(player["mission"]["state"], "won");
    player.press("Play it again");
    player.send(json!({"frames": 30}));
    assert_eq!(player["mission"]["state"], "running");
}

#[test]
fn a_file_of_the_first_version_opens_however_it_was_saved() {
    let (_folder, progress) = home();
    let sample = include_str!("../samples/progress_v1.ron");
    fs::write(&progress, format!("\u{feff}{}", sample.replace('\n', " \r\n"))).unwrap();
    assert_eq!(time_row(&win(&progress, 1)), ["0:01", "1:05"]);
    assert!(fs::read_to_string(&progress).unwrap().contains("rooftops"));
}

#[test]
fn each_damaged_file_is_reported_and_kept_aside() {
    let (_folder, progress) = home();
    let damaged = [&b"(version: 1, contracts: {\"rooftops\": (wi"[..], b"\xff\x00\xd8", b""];
    for contents in damaged {
        fs::write(&progress, contents).unwrap();
        assert!(win(&progress, 1).was_told("It is kept as"));
        assert!(fs::read_to_string(&progress).unwrap().contains("wins: 1"));
    }
    for (contents, nth) in damaged.into_iter().zip(1..) {
        assert_eq!(
            fs::read(progress.with_added_extension(format!("damaged-{nth}"))).unwrap(),
            contents
        );
    }
}

#[test]
fn a_file_from_a_newer_game_is_left_as_it_is() {
    let (_folder, progress) = home();
    let newer = "(version: 3, medals: [Gold])";
    fs::write(&progress, newer).unwrap();
    assert!(win(&progress, 1).was_told("from a newer Parapet"));
    assert_eq!(fs::read_to_string(&progress).unwrap(), newer);
}

#[test]
fn lessons_that_are_over_stay_so_in_the_next_game_until_they_are_asked_for() {
    let (_folder, progress) = home();
    let level = progress.with_file_name("school.ron");
    let lessons = r#"lessons: [(headset: "Jump.", at: Xyz(0.0, 2.0, -3.0), cues: [jump])],"#;
    fs::write(&level, level_text(lessons)).unwrap();
    let start = || {
        let mut player = Guest::start(&["--level", text(&level), "--progress", text(&progress)]);
        player.send(json!({"frames": 5}));
        player
    };
    assert_eq!(start()["lesson"]["number"], 1);
    let mut player = start();
    player.send(json!({"held": ["jump"], "frames": 5}));
    assert!(player["lesson"].is_null());

    let mut player = start();
    assert!(player["lesson"].is_null());
    for (button, lesson) in
        [("Take the lessons again", json!(1)), ("Skip the lessons", json!(null))]
    {
        player.press(button);
        player.send(json!({"frames": 5}));
        assert_eq!(player["lesson"]["number"], lesson);
    }
}
