//! `parapet drive` and `--trace`.

use std::{fs, path::Path};

use bevy::prelude::*;
use serde_json::{Value, json};

use crate::{harness::count, measure::*, process::*, staging::edited};

fn events(snapshot: &Value) -> &[Value] {
    snapshot["events"].as_array().unwrap()
}

#[test]
fn a_snapshot_has_the_documented_fields() {
    let mut drive = Running::start(&["drive"]);
    let now = drive.send(json!({"setup": {"give": {"right": "rifle"}}}));
    for (object, fields) in [
        (&now, "frame time player players items guards mission events"),
        (&now["player"], "id pos vel mode health crouch fade origin head left right pouch"),
        (&now["player"]["right"], "pos rot holding"),
        (&now["items"][0], "id kind pos rot vel rounds sockets chambered fire_mode heat spread"),
        (&now["items"][0]["sockets"], "grip muzzle handle well_mouth well_seat foregrip"),
    ] {
        for field in fields.split(' ') {
            assert!(object.get(field).is_some(), "`{field}` is not in {object}");
        }
    }
    assert_eq!(now["player"]["right"]["holding"], now["items"][0]["id"]);
    assert!(drive.finish().success());
}

#[test]
fn controls_persist_at_any_depth_and_frames_and_setup_apply_once() {
    let mut drive = Running::start(&["drive", "--hz", "50"]);
    let turned = yawed(90.0);
    drive.send(json!({"head": {"rot": turned}, "left": {"pos": [-0.3, 1.4, -0.2], "grip": 1}}));
    drive.send(json!({"head": {"pos": [0, 1.6, 0]}, "left": {"rot": turned}, "frames": 8}));
    let now = drive.send(json!({"left": {"trigger": 0.25}, "setup": {"give": {"right": "smg"}}}));
    let (head, left) = (pose(&now["player"]["head"]), &now["player"]["left"]);
    assert_at(head.pos, Vec3::Y * 1.6, 1e-4);
    assert_at(pose(left).pos, Vec3::new(-0.3, 1.4, -0.2), 1e-4);
    assert!(head.rot.abs_diff_eq(turned, 1e-5) && pose(left).rot.abs_diff_eq(turned, 1e-5));
    assert_eq!((&left["fingers"], &left["trigger"]), (&json!("fist"), &json!(0.25)));

    drive.send(json!({"move": [0, 1], "held": ["crouch"], "frames": 39}));
    let now = drive.send(json!({}));
    assert!(vector(&now["player"]["vel"]).x < -0.5 && now["player"]["crouch"].as_f64() > Some(0.9));
    assert_eq!((&now["frame"], now["items"].as_array().unwrap().len()), (&json!(50), 1));
    assert_near(now["time"].as_f64().unwrap() as f32, 1.0, 1e-6);
}

#[test]
fn events_are_all_those_since_the_last_snapshot() {
    let mut drive = Running::start(&["drive"]);
    drive.send(json!({"setup": {"give": {"right": "smg"}}}));
    let now = drive.send(json!({"right": {"trigger": 1}, "frames": 27}));
    assert_eq!(count(events(&now), "shot"), 5);
    assert_eq!(count(events(&drive.send(json!({"right": {"trigger": 0}}))), "shot"), 0);
}

#[test]
fn every_kind_of_bad_line_gets_an_error_that_names_the_cause_and_changes_nothing() {
    let too_long = format!(r#"{{"frames": 2{}}}"#, " ".repeat(1 << 20));
    let too_deep = format!(r#"{{"setup": {{"settings": {{"a": {}"#, "[".repeat(100_000));
    let bad: &[(&[u8], &str)] = &[
        (b"walk", "JSON"),
        (b"[1]", "JSON"),
        (br#"{"move": [0, 1]"#, "JSON"),
        (br#"{"move": [0, 1]} {}"#, "JSON"),
        (b"{\"held\": [\"\xff\"]}", "held"),
        (br#"{"move": [0, 1], "dance": 1}"#, "dance"),
        (br#"{"move": [0, 1], "left": {"elbow": 1}}"#, "elbow"),
        (br#"{"move": [0, 1], "held": ["fly"]}"#, "fly"),
        (br#"{"move": [0, 1], "head": {"rot": [0, 0, 0, 0]}}"#, "head.rot"),
        (br#"{"move": [0, 1], "right": {"pos": [1, 2]}}"#, "right.pos"),
        (br#"{"move": [0, 1], "right": {"pos": [1e30, 0, 0]}}"#, "right.pos"),
        (br#"{"move": [0, 1], "head": {"pos": [1e300, 0, 0]}}"#, "head"),
        (br#"{"move": [0, 1], "left": {"grip": 2}}"#, "left.grip"),
        (br#"{"move": [0, 1], "turn": "left"}"#, "turn"),
        (br#"{"move": [0, 7]}"#, "move"),
        (br#"{"frames": -1}"#, "frames"),
        (br#"{"frames": 4000000000}"#, "frames"),
        (br#"{"move": [0, 1], "setup": {"place": [1e20, 0, 0]}}"#, "place"),
        (br#"{"setup": {"place": [5, 0, 0], "velocity": [1e9, 0, 0]}}"#, "velocity"),
        (br#"{"setup": {"place": [5, 0, 0], "eye_height": 0}}"#, "eye_height"),
        (br#"{"setup": {"place": [5, 0, 0], "give": {"right": "spoon"}}}"#, "spoon"),
        (br#"{"setup": {"give": {"middle": "pistol"}}}"#, "middle"),
        (br#"{"setup": {"block": {"pos": [0, 0, 0], "size": [1, 0, 1]}}}"#, "block.size"),
        (br#"{"setup": {"settings": {"colour": 1}}}"#, "colour"),
        (br#"{"setup": {"settings": {"snap_turn": 0}}}"#, "snap_turn"),
        (too_deep.as_bytes(), "recursion"),
        (too_long.as_bytes(), "1 MiB"),
    ];
    let mut drive = Running::start(&["drive"]);
    for (line, cause) in bad {
        drive.write([line, &b"\n"[..]].concat());
        let reply = drive.reply().to_string();
        assert!(reply.starts_with(r#"{"error":"#) && reply.contains(cause), "{cause}: {reply}");
        assert!(reply.len() < 1000, "{cause}");
    }
    let next = json!({"frames": 20, "turn": 1});
    assert_eq!(drive.send(next.clone()), Running::start(&["drive"]).send(next));
    assert!(drive.finish().success());
}

#[test]
fn a_script_may_have_a_byte_order_mark_windows_line_ends_blank_lines_and_no_last_line_end() {
    let mut drive = Running::start(&["drive"]);
    drive.write("\u{feff}{\"frames\": 2}\r\n\r\n  \n{\"frames\": 3}\r\n{}");
    drive.end_input();
    for frame in [2, 5, 6] {
        assert_eq!(drive.reply()["frame"], frame);
    }
    assert_eq!(drive.read_line(), None);
    assert!(drive.finish().success());
}

#[test]
fn a_line_of_no_frames_applies_its_setup_and_lets_no_time_pass() {
    let mut drive = Running::start(&["drive"]);
    let now = drive.send(json!({"frames": 0, "setup": {"place": [3, 0, 4]}}));
    assert_at(vector(&now["player"]["pos"]), Vec3::new(3.0, 0.0, 4.0), 1e-4);
    assert_eq!((&now["frame"], &now["time"]), (&json!(0), &json!(0.0)));
}

#[test]
fn the_seed_decides_the_randomness() {
    let play = |seed: &str| {
        let mut drive = Running::start(&["drive", "--seed", seed]);
        drive.send(
            json!({"setup": {"give": {"right": "smg"}}, "right": {"trigger": 1}, "frames": 30}),
        )
    };
    assert_eq!(play("7"), play("7"));
    assert_ne!(play("7"), play("8"));
}

#[test]
fn a_trace_has_a_snapshot_of_every_frame() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.jsonl");
    let mut drive = Running::start(&["drive", "--trace", text(&path)]);
    drive.send(json!({"setup": {"give": {"right": "smg"}}}));
    let last = drive.send(json!({"right": {"trigger": 1}, "move": [0, 1], "frames": 29}));
    drive.finish();

    let trace = fs::read_to_string(path).unwrap();
    let frames: Vec<Value> = trace.lines().map(|line| line.parse().unwrap()).collect();
    assert!(frames.iter().map(|now| now["frame"].as_u64().unwrap()).eq(1..=30));
    assert_eq!((&frames[29]["player"], &frames[29]["items"]), (&last["player"], &last["items"]));
    assert!(frames[1..].iter().flat_map(events).eq(events(&last)));
}

/// Saves the pistol's file, and runs frames until the game has something to say about it.
pub fn edit_pistol(drive: &mut Running, assets: &Path, fields: &[(&str, &str)]) -> Value {
    const MOST_FRAMES: usize = 20_000;
    fs::write(assets.join("guns/pistol.ron"), edited("guns/pistol.ron", fields)).unwrap();
    let mut frames = (0..MOST_FRAMES).map(|_| drive.send(json!({})));
    frames.find(|now| count(events(now), "notice") > 0).expect("the edit was never noticed")
}

#[test]
fn a_file_saved_in_the_assets_folder_is_reloaded_and_a_faulty_one_is_reported() {
    let assets = assets_with("guns/pistol.ron", edited("guns/pistol.ron", &[]));
    let mut drive = Running::start(&["drive", "--assets", text(assets.path())]);
    drive.send(json!({"setup": {"give": {"right": "pistol"}}}));
    let now = edit_pistol(&mut drive, assets.path(), &[("fire_modes", "[burst]")]);
    assert_eq!(now["items"][0]["fire_mode"], "burst");
    let now = edit_pistol(&mut drive, assets.path(), &[("rate", "fast")]);
    assert_eq!(now["items"][0]["fire_mode"], "burst");
    assert!(now["events"].to_string().contains("field `rate`"));
}

#[test]
fn a_script_adds_a_courier_and_plays_both_and_the_recording_replays_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("two.jsonl");
    let mut drive = Running::start(&["drive", "--record", text(&path)]);
    for (line, cause) in
        [(json!({"player": 2}), "player"), (json!({"setup": {"courier": 1}}), "setup.courier")]
    {
        drive.write(format!("{line}\n"));
        assert!(drive.reply()["error"].as_str().unwrap().starts_with(cause));
    }
    drive.send(json!({"setup": {"courier": 2}, "move": [0, 1]}));
    let second = drive.send(json!({"player": 2, "move": [0, -1], "right": {"grip": 1}, "setup": {"give": {"right": "pistol"}}}));
    assert_eq!((&second["player"]["id"], &second["players"][0]["id"]), (&json!(2), &json!(1)));
    drive.send(json!({"frames": 90}));
    let last = drive.send(json!({}));
    let along = |player: &Value| player["pos"][2].as_f64().unwrap();
    assert!(along(&last["player"]) < -1.0 && along(&last["players"][0]) > 1.0);
    assert!(
        last["player"]["right"]["holding"].is_null()
            && last["players"][0]["right"]["holding"].is_u64()
    );
    assert!(drive.finish().success());
    let output = run(&["replay", text(&path), "--headless"]);
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap(), last);
}
