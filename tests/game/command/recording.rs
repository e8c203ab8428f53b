//! `--record` and `replay`.

use std::{collections::BTreeSet, fs, path::Path};

use bevy::math::Vec3;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde_json::{Value, json};

use super::drive::edit_pistol;
use crate::{measure::*, process::*, staging::edited};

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
    assert_eq!(replayed(&path), *last);
}

#[test]
fn a_recording_of_the_first_version_still_plays() {
    let last = replayed(&Path::new(SAMPLES).join("recording_v1.jsonl"));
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
    assert_eq!(replayed(&path)["frame"], 40);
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

#[test]
fn ten_minutes_among_guards_with_pauses_replay_to_the_very_same_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.jsonl");
    let mut drive =
        Running::start(&["drive", "--level", "yard", "--hz", "30", "--record", text(&path)]);
    let mut rng = ChaCha8Rng::seed_from_u64(10);
    let mut now = drive.send(json!({"setup": {"give": {"right": "smg"}}, "right": {"grip": 1}}));
    let mut kinds = BTreeSet::new();
    while now["time"].as_f64() < Some(600.0) {
        let buttons = ["jump", "sprint", "crouch", "dash", "glide", "grapple", "mass", "strike"];
        let mut held: Vec<_> = buttons.into_iter().filter(|_| rng.random_bool(0.2)).collect();
        held.extend((now["paused"] == true || rng.random_bool(0.02)).then_some("menu"));
        drive.send(json!({"held": []}));
        now = drive.send(json!({
            "held": held,
            "move": [rng.random_range(-1.0..1.0), rng.random_range(-0.3..1.0)],
            "head": {"rot": yawed(rng.random_range(0.0..360.0))},
            "right": {"trigger": u8::from(rng.random_bool(0.1))},
            "frames": rng.random_range(5..60),
        }));
        kinds.extend(now["events"].as_array().unwrap().iter().map(|it| it["type"].to_string()));
    }
    let last = drive.send(json!({}));
    assert!(drive.finish().success());
    assert!(["shot", "guard_shot", "hit"].iter().all(|it| kinds.contains(&format!("{it:?}"))));
    println!("{} kB", fs::metadata(&path).unwrap().len() / 1000);
    assert_eq!(replayed(&path), last);
}

#[test]
fn a_recording_of_a_game_that_is_killed_opens_up_to_the_cut() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("killed.jsonl");
    let mut drive = Running::start(&["drive", "--record", text(&path)]);
    drive.send(json!({"move": [0, 1], "frames": 200}));
    let last = drive.send(json!({}));
    drive.kill();
    assert_eq!(replayed(&path), last);
}

#[test]
fn a_recording_of_the_second_version_still_plays() {
    let last = replayed(&Path::new(SAMPLES).join("recording_v2.jsonl"));
    assert_at(vector(&last["player"]["pos"]), Vec3::NEG_Z * 1.9, 0.2);
    assert_eq!(last["player"]["right"]["socket"], "grip");
}

#[test]
fn a_recording_is_shown_as_it_was_played_whatever_has_become_of_the_tuning() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.jsonl");
    let mut drive = Running::start(&["drive", "--record", text(&path)]);
    let played = drive.send(json!({"move": [0, 1], "frames": 181}));
    assert!(drive.finish().success());
    let whole = fs::read_to_string(&path).unwrap();
    let (header, frames) = whole.split_once('\n').unwrap();
    let replay_with = |tuning: String| {
        let mut header: Value = header.parse().unwrap();
        header["built_in"]["tuning/mass_default.ron"] = tuning.into();
        fs::write(&path, format!("{header}\n{frames}")).unwrap();
        vector(&replayed(&path)["player"]["pos"])
    };
    let end = vector(&played["player"]["pos"]);
    let brisk = edited("tuning/mass_default.ron", &[("walk_speed", "MetresPerSecond(3.0)")]);
    assert!(replay_with(brisk).z < end.z - 1.0, "it is the recording's own tuning that counts");
    assert_at(replay_with("(a_field_that_is_gone: 1)".into()), end, 0.13);
}

#[test]
#[cfg(unix)]
fn the_menu_saves_the_last_two_minutes_of_a_game_that_was_not_being_recorded() {
    use crate::coop::party::{Guest, until};

    let home = tempfile::tempdir().unwrap();
    let mut player =
        Guest::of(Running::at_home(home.path(), &["drive", "--hz", "30", "--level", "range"]));
    player
        .send(json!({"setup": {"give": {"right": "rifle"}}, "right": {"grip": 1}, "frames": 4000}));
    player.send(json!({"move": [0, -1], "frames": 30}));
    player.send(json!({"move": [0, 0], "frames": 30}));
    player.press("Save last");
    until(std::slice::from_mut(&mut player), "it is saved", |all| all[0].reads("Saved as"));
    let words = player["panel"]["text"].as_str().unwrap();
    let path = Path::new(words.lines().next().unwrap().trim_start_matches("Saved as "));
    assert!(path.starts_with(home.path()));

    let lines = fs::read_to_string(path).unwrap();
    let first: Value = lines.lines().nth(1).unwrap().parse().unwrap();
    let seconds = player["time"].as_f64().unwrap() - first["still"]["time"].as_f64().unwrap();
    assert_near(seconds as f32, 120.0, 0.2);
    let last = replayed(path);
    assert_at(vector(&last["player"]["pos"]), vector(&player["player"]["pos"]), 0.01);
    assert_eq!(last["player"]["right"]["holding"], player["player"]["right"]["holding"]);
    assert_eq!(last["items"].as_array().unwrap().len(), player.list("items").len());
}
