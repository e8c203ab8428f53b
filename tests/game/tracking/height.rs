//! The player's height is saved, and changes only on good evidence.

use std::fs;

use serde_json::{Value, json};

use super::*;
use crate::process::{Running, text};

fn launch(settings: &std::path::Path, eyes: f32) -> (Running, Value) {
    let mut player = Running::start(&["drive", "--settings", text(settings)]);
    player.send(json!({"head": {"pos": [0, eyes, 0]}, "held": ["recentre"]}));
    let now = player.send(json!({"held": [], "frames": 270}));
    (player, now)
}

fn eye_height(now: &Value) -> f32 {
    now["player"]["eye_height"].as_f64().unwrap() as f32
}

fn measured_at(eyes: f32) -> Player {
    let mut player = Player::new();
    player.controls.head.pos.y = eyes;
    player.command(GameCommand::Measure);
    player.run(0.1);
    player
}

#[test]
fn a_height_outlasts_a_launch_from_a_chair_and_the_other_settings_stay() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.ron");
    fs::write(&file, "(version: 1, snap_turn: 30.0)").unwrap();
    assert_near(eye_height(&launch(&file, 1.82).1), 1.82, 1e-4);
    let (mut player, now) = launch(&file, 1.2);
    assert_near(eye_height(&now), 1.82, 1e-4);
    assert!(fs::read_to_string(&file).unwrap().contains("snap_turn: 30"));
    let later = player.send(json!({"frames": 2700}));
    assert_near(eye_height(&later), 1.82, 1e-4);
    assert_eq!(later["events"].to_string().matches("seated play").count(), 1);
}

#[test]
fn a_height_that_was_taken_in_a_chair_is_corrected_within_ten_seconds_of_standing_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.ron");
    fs::write(&file, "(version: 1)").unwrap();
    let (mut player, now) = launch(&file, 1.2);
    assert_near(eye_height(&now), 1.2, 1e-4);
    // They get up in a second, and then bob, and duck once.
    let mut now = now;
    for tenth in 1..=100_u8 {
        let time = f32::from(tenth) / 10.0;
        let duck = if (2.5..3.0).contains(&time) { 0.5 } else { 0.0 };
        let eyes = 1.2 + 0.55 * time.min(1.0) + 0.02 * (7.0 * time).sin() - duck;
        now = player.send(json!({"head": {"pos": [0, eyes, 0]}, "frames": 9}));
    }
    assert_near(eye_height(&now), 1.75, 0.03);
    assert_near(eye_height(&launch(&file, 1.0).1), eye_height(&now), 1e-4);
}

#[test]
fn crouching_tiptoes_a_recentre_and_a_lifted_headset_change_nothing() {
    let mut player = measured_at(1.6);
    for (eyes, seconds) in
        [(1.1, 30.0), (1.68, 10.0), (2.15, 9.0), (1.9, 2.0), (1.6, 3.0), (1.95, 2.0)]
    {
        player.controls.head.pos.y = eyes;
        player.tap(Action::Recentre);
        player.run(seconds);
    }
    // On a shelf.
    Side::BOTH.into_iter().for_each(|side| player.controls.hands[side].tracked = false);
    player.run(20.0);
    assert_eq!(player.now.player.eye_height, 1.6);
}

#[test]
fn a_shorter_player_can_ask_to_be_measured_and_the_flat_screen_ignores_it() {
    let mut player = measured_at(1.9);
    player.controls.head.pos.y = 1.4;
    player.command(GameCommand::Measure);
    player.run(0.1);
    assert_eq!((player.now.player.eye_height, player.now.player.crouch), (1.4, 0.0));
    player.controls.device = parapet_core::Device::Flat;
    player.controls.head.pos.y = 1.7;
    player.run(10.0);
    assert_eq!(player.now.player.eye_height, 1.7);
    assert_eq!(player.settings().eye_height, Some(1.4));
}

#[test]
fn saving_a_height_leaves_the_rest_of_a_hand_written_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.ron");
    for written in [
        "// Mine (really).\r\n(\r\n  version: 1, // é\r\n  /* eye_height: Some(2.0), */ volume: 0.5\r\n)",
        "(eye_height : None /* measure me */, volume: 9.0, seated_eye_height: None)",
        "(version: 1 // no comma\n)",
        "()",
    ] {
        fs::write(&file, written).unwrap();
        launch(&file, 1.5);
        let saved = fs::read_to_string(&file).unwrap();
        assert_eq!(ron::from_str::<parapet_core::Settings>(&saved).unwrap().eye_height, Some(1.5));
        let mut letters = saved.chars();
        let mut kept = written.replacen("None", "", 1).chars().collect::<Vec<_>>().into_iter();
        assert!(kept.all(|letter| letters.any(|it| it == letter)), "{saved}");
    }
}

#[test]
fn a_first_measure_of_a_headset_on_its_way_over_the_head_is_taken_again() {
    for (eyes, seconds) in [(1.95, 0.3), (2.1, 5.0)] {
        let mut player = Player::new();
        player.controls.head.pos.y = eyes;
        player.tap(Action::Recentre);
        player.run(seconds);
        player.controls.head.pos.y = 1.6;
        player.run(5.0);
        assert_eq!((player.now.player.eye_height, player.now.player.crouch), (1.6, 0.0));
    }
}

#[test]
fn a_chairs_height_is_corrected_with_no_controllers_and_between_crouches() {
    let mut player = measured_at(1.2);
    Side::BOTH.into_iter().for_each(|side| player.controls.hands[side].tracked = false);
    for eyes in [1.7, 1.1, 1.7] {
        player.controls.head.pos.y = eyes;
        player.run(3.0);
    }
    assert_near(player.now.player.eye_height, 1.7, 0.001);
}
