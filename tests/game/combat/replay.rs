//! A fight, recorded.

use serde_json::{Value, json};

use super::*;
use crate::process::*;

#[test]
fn a_recording_of_a_fight_replays_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fight.jsonl");
    let options = ["--level", "yard", "--seed", "3", "--hz", "45", "--record", text(&path)];
    let mut drive = Running::start(&[&["drive"], &options[..]].concat());
    let script = [
        json!({
            "setup": {"give": {"right": "rifle"}, "place": [-4, 0, -43]},
            "right": {"pos": [0, 1.3, -0.4], "rot": pitched(68.0), "grip": 1},
            "frames": 10,
        }),
        json!({"right": {"trigger": 1}, "frames": 40}),
        json!({"right": {"trigger": 0}, "move": [0.5, -1], "frames": 200}),
        json!({"move": [0, 0], "frames": 1200}),
        json!({"setup": {"place": [-4, 0, -43]}, "frames": 10}),
        json!({"right": {"trigger": 1}, "frames": 300}),
        json!({}),
    ];
    let played = script.map(|line| drive.send(line));
    assert!(drive.finish().success());

    let events: Vec<_> =
        played.iter().flat_map(|now| now["events"].as_array().unwrap().clone()).collect();
    assert!(count(&events, "guard_shot") > 10 && count(&events, "retry") > 0);
    let last = played.last().unwrap();
    assert!(last["guards"].as_array().unwrap().iter().any(|guard| guard["state"] == "dead"));
    let output = run(&["replay", text(&path), "--headless"]);
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap(), *last);
}
