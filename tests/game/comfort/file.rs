//! `settings.ron`, as people edit it and as accidents leave it.

use std::{fs, path::PathBuf};

use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::{coop::party::Guest, process::text};

fn start_with(contents: impl AsRef<[u8]>) -> (Guest, PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.ron");
    fs::write(&file, contents).unwrap();
    let mut player = Guest::start(&["--settings", text(&file)]);
    player.send(json!({"turn": 1, "frames": 3}));
    (player, file, folder)
}

fn snap_turn(player: &Guest) -> f32 {
    -pose(&player["player"]["head"]).yaw().to_degrees()
}

fn change_one(player: &mut Guest) {
    ["Settings", "Sound", "Mono"].into_iter().for_each(|label| player.press(label));
    player.send(json!({"frames": 2}));
    assert!(player.button("Mono: on").is_some());
}

#[test]
fn a_file_of_the_first_version_opens_however_it_was_saved() {
    let sample = include_str!("../samples/settings_v1.ron");
    for contents in [sample.into(), format!("\u{feff}{}", sample.replace('\n', " \r\n"))] {
        let (mut player, file, _folder) = start_with(contents);
        assert_near(snap_turn(&player), 30.0, 0.01);
        assert_eq!(count(&player.events, "notice"), 0);
        change_one(&mut player);
        let read = |text: &str| ron::from_str::<Settings>(text).unwrap();
        let expected = Settings { mono: true, ..read(sample) };
        assert_eq!(read(&fs::read_to_string(file).unwrap()), expected);
    }
}

#[test]
fn a_bad_value_is_named_and_costs_only_itself_and_the_file_is_kept() {
    for (bad, named) in [
        ("volume: 7.0", "volume"),
        ("vignette: \"lots\"", "vignette"),
        ("volme: 0.5", "volme"),
        ("graphics: ultra", "graphics"),
        ("music: NaN", "music"),
        ("brightness 1.0", "line 3"),
    ] {
        let contents = format!("(\n  left_handed: true,\n  {bad},\n  snap_turn: 90.0,\n)\n");
        let (mut player, file, _folder) = start_with(&contents);
        assert!(player.was_told(named), "{bad}: {:?}", player.events);
        assert_near(snap_turn(&player), 90.0, 0.01);
        assert_eq!(fs::read_to_string(&file).unwrap(), contents);
        change_one(&mut player);
        assert!(fs::read_to_string(&file).unwrap().contains("left_handed: true"));
        assert_eq!(fs::read_to_string(file.with_added_extension("damaged-1")).unwrap(), contents);
    }
}

#[test]
fn a_file_from_a_newer_game_is_used_as_far_as_it_can_be_and_left_as_it_is() {
    let newer = "(version: 2, snap_turn: 90.0, smell: true)";
    let (mut player, file, _folder) = start_with(newer);
    assert!(player.was_told("from a newer Parapet"));
    assert_near(snap_turn(&player), 90.0, 0.01);
    change_one(&mut player);
    assert_eq!(fs::read_to_string(file).unwrap(), newer);
}

#[test]
fn a_change_that_cannot_be_saved_still_applies_and_says_so() {
    let (mut player, file, _folder) = start_with("()");
    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    change_one(&mut player);
    assert!(player.was_told("This is not saved"));
}
