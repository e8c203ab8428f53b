//! `parapet drive --autopilot`.

use serde_json::{Value, json};

use crate::{harness::count, process::*, staging::level_text};

fn error_of(drive: &mut Running, line: Value) -> Value {
    drive.write(format!("{line}\n"));
    drive.reply()["error"].take()
}

#[test]
fn the_skirmish_fires_and_reloads_until_it_is_suspended_and_the_script_gets_every_event() {
    let level = level_text(
        r#"guns: [("smg", (at: Xyz(0.0, 0.05, -1.0), roll: Degrees(90.0)))],
        crates: [(at: Xyz(0.0, 0.0, 1.0))],
        guards: [(kind: "patrol", post: (at: Xyz(0.0, 0.0, -20.0)))],"#,
    );
    let assets = assets_with("levels/arena.ron", level);
    std::fs::create_dir(assets.path().join("guards")).unwrap();
    let tough = "(health: HitPoints(100000.0))";
    std::fs::write(assets.path().join("guards/patrol.ron"), tough).unwrap();
    let trace = assets.path().join("trace.jsonl");
    let mut drive = Running::start(&[
        "drive",
        "--autopilot",
        "skirmish",
        "--hz",
        "30",
        "--level",
        "arena",
        "--assets",
        text(assets.path()),
        "--trace",
        text(&trace),
    ]);
    let shots_in = |now: &Value| count(now["events"].as_array().unwrap(), "shot");
    let shots: usize = (0..20).map(|_| shots_in(&drive.send(json!({"frames": 31})))).sum();
    assert!(shots > 40, "{shots} shots are no more than one magazine");

    let last_shots = shots_in(&drive.send(json!({"autopilot": false, "frames": 15})));
    let now = drive.send(json!({"frames": 30}));
    assert_eq!((shots_in(&now), &now["player"]["vel"]), (0, &json!([0.0, 0.0, 0.0])));
    assert!(drive.finish().success());
    let frames = std::fs::read_to_string(trace).unwrap();
    let traced = frames.lines().map(|line| shots_in(&serde_json::from_str(line).unwrap()));
    assert_eq!(shots + last_shots, traced.sum::<usize>());
}

#[test]
fn either_the_script_or_the_autopilot_has_the_controls() {
    let mut drive = Running::start(&["drive", "--autopilot", "sweep"]);
    let error = error_of(&mut drive, json!({"move": [0, 1]}));
    assert_eq!(error, "move: under --autopilot, a line cannot set controls");
    let error = error_of(&mut Running::start(&["drive"]), json!({"autopilot": true}));
    assert_eq!(error, "autopilot: works under --autopilot only");
    assert_fails_plainly(&["drive", "--autopilot", "dance"], &["skirmish and sweep"]);
}
