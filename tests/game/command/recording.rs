//! `--record` and `replay`.

use std::{fs, path::Path};

use serde_json::{Value, json};

use super::drive::edit_pistol;
use crate::{measure::pitched, process::*, staging::edited};

/// Never regenerate these: they stand for files that players already have.
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/game/samples");

fn replay(path: &Path) -> Value {
    let output = run(&["replay", text(path), "--headless"]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn sample_recording() -> String {
    fs::read_to_string(format!("{SAMPLES}/recording_v1.jsonl")).unwrap()
}

#[test]
fn a_replay_ends_exactly_where_the_play_did() {
    let assets = assets_with("guns/pistol.ron", edited("guns/pistol.ron", &[("reserve", "7")]));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("play.jsonl");
    let options = ["--level", "rooftop", "--seed", "5", "--hz", "72", "--record", text(&path)];
    let mut drive =
        Running::start(&[&["drive", "--assets", text(assets.path())], &options[..]].concat());
    drive.send(json!({
        "setup": {"give": {"right": "pistol", "left": "smg"}, "settings": {"classic_spread": true}},
        "right": {"pos": [0, 1.2, -0.4], "rot": pitched(68.0), "grip": 1},
        "left": {"rot": pitched(70.0), "grip": 1},
    }));
    edit_pistol(&mut drive, assets.path(), &[("fire_modes", "[automatic]")]);
    let mut script = vec![
        json!({"right": {"trigger": 1}, "left": {"trigger": 1}, "frames": 60}),
        json!({"frames": 0, "setup": {"block": {"pos": [2, 1, -2], "size": [1, 2, 3]}}}),
        json!({"held": ["eject_left", "jump"], "move": [0.3, 1], "turn": 1, "frames": 25}),
    ];
    let swing = |frame| json!({"right": {"pos": [0, 1.2 + 0.03 * frame, -0.4 - 0.06 * frame]}});
    script.extend((1..8).map(f64::from).map(swing));
    script.extend([
        json!({"right": {"grip": 0}, "setup": {"velocity": [-3, 2, 0]}, "frames": 50}),
        json!({}),
    ]);
    let played: Vec<_> = script.into_iter().map(|line| drive.send(line)).collect();
    assert!(drive.finish().success());
    drop(assets);

    let last = played.last().unwrap();
    assert!(played[0]["events"].to_string().contains(r#""hit""#));
    assert!(last["casings"].as_u64() > Some(10) && last["player"]["right"]["holding"].is_null());
    assert_eq!(replay(&path), *last);
}

#[test]
fn a_recording_of_the_first_version_still_plays() {
    let last = replay(&Path::new(SAMPLES).join("recording_v1.jsonl"));
    assert_eq!(last["frame"], 41);
    assert_eq!(last["targets"][0]["marks"].as_array().unwrap().len(), 1);
    assert_eq!(last["player"]["right"]["socket"], "grip");
}

#[test]
fn a_level_of_the_first_version_still_opens() {
    let level = format!("{SAMPLES}/level_v1.ron");
    let now = Running::start(&["drive", "--level", &level]).send(json!({"frames": 10}));
    assert_eq!(now["items"][0]["kind"], "rifle");
    assert_eq!(now["targets"].as_array().unwrap().len(), 2);
    assert_eq!(now["player"]["mode"], "ground");
}

#[test]
fn a_recording_cut_short_by_a_crash_plays_as_far_as_it_goes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, whole) = (folder.path().join("cut.jsonl"), sample_recording());
    fs::write(&path, &whole[..whole.len() - 8]).unwrap();
    assert_eq!(replay(&path)["frame"], 40);
}

#[test]
fn a_damaged_or_newer_recording_gets_a_plain_message() {
    let folder = tempfile::tempdir().unwrap();
    let (path, whole) = (folder.path().join("odd.jsonl"), sample_recording());
    let header = whole.lines().next().unwrap();
    for (contents, cause) in [
        (String::new(), "not a Parapet recording"),
        (whole.replace(r#""parapet_recording":1"#, r#""parapet_recording":99"#), "version 99"),
        (format!("{header}\nnonsense\n"), "line 2"),
        (format!("{header}\n{{\"seconds\": -1}}\n"), "seconds"),
        (format!("{header}\n{{\"seconds\": 0, \"commands\": [{{\"eye_height\": 90}}]}}\n"), "eye"),
    ] {
        fs::write(&path, contents).unwrap();
        assert_fails_plainly(&["replay", text(&path), "--headless"], &["odd.jsonl", cause]);
    }
}
