//! A recording needs nothing but itself, and says nothing of the machine that made it.

use bevy::math::Vec3;

use super::*;
use crate::measure::{assert_at, vector};

/// By a door to a mod's level, and then by the menu to its own hideout. The mod is gone afterward.
fn record_journey(path: &Path) -> Value {
    let first = level_text(r#"doors: [("second", (at: Xyz(0.0, 0.0, -3.0)))],"#);
    let hideout = level_text(r#"guns: [("smg", (at: Xyz(0.0, 0.1, -2.0)))],"#);
    let folder = folder_with([
        ("levels/first.ron", &first),
        ("levels/second.ron", &level_text("")),
        ("levels/hideout.ron", &hideout),
        ("levels/private.ron", &format!("// Not for show.\n{first}")),
        ("tuning/mass_default.ron", "(walk_speed: MetresPerSecond(3.0))"),
    ]);
    let mut player = [Guest::start(&[
        "--assets",
        text(folder.path()),
        "--level",
        "first",
        "--record",
        text(path),
    ])];
    player[0].send(json!({"move": [0, 1]}));
    until(&mut player, "they are through the door", |all| all[0]["level"] == "second");
    player[0].send(json!({"move": [0, 0], "frames": 30}));
    player[0].press("Back to the hideout");
    until(&mut player, "they are home", |all| all[0]["level"] == "hideout");
    let [mut player] = player;
    player.send(json!({"move": [1, 1], "frames": 30}));
    player.send(json!({}));
    assert_eq!(player.list("items").len(), 1);
    Value::clone(&player)
}

fn rewrite(path: &Path, edit: impl Fn(&mut Value)) {
    let lines = read(path)
        .lines()
        .map(|line| {
            let mut line: Value = line.parse().unwrap();
            edit(&mut line);
            format!("{line}\n")
        })
        .collect::<String>();
    fs::write(path, lines).unwrap();
}

#[test]
fn it_holds_every_level_that_it_visits_and_no_other_of_the_mods() {
    let folder = folder_with([]);
    let path = folder.path().join("run");
    let last = record_journey(&path);
    assert_eq!(replayed(&path), last);
    assert!(!read(&path).contains("Not for show"));

    // The second version had them in its keyframes alone.
    rewrite(&path, |line| {
        line.as_object_mut().unwrap().remove("levels");
        line.get_mut("parapet_recording").into_iter().for_each(|it| *it = json!(2));
    });
    assert_eq!(replayed(&path), last);
}

#[test]
fn it_opens_when_it_names_a_setting_that_is_gone() {
    let folder = folder_with([]);
    let path = folder.path().join("run");
    let mut drive = Running::start(&["drive", "--record", text(&path)]);
    drive.send(json!({"setup": {"settings": {"snap_turn": 70.0}}}));
    drive.send(json!({"turn": 1, "frames": 5}));
    let last = drive.send(json!({}));
    drop(drive);
    rewrite(&path, |line| {
        for place in ["/settings", "/commands/0/settings"] {
            if let Some(settings) = line.pointer_mut(place) {
                (settings["smell"], settings["graphics"]) = (json!({"of": "rain"}), json!("retro"));
            }
        }
    });
    assert_eq!(read(&path).matches("smell").count(), 2);
    assert_eq!(replayed(&path), last);
}

#[test]
#[cfg(unix)]
fn neither_a_clip_nor_a_recording_holds_a_folders_name() {
    let home = folder_with([("Ada Lovelace/mine.ron", &level_text(""))]);
    let (level, recording) = (home.path().join("Ada Lovelace/mine.ron"), home.path().join("run"));
    let arguments = ["drive", "--level", text(&level), "--record", text(&recording)];
    let mut player = [Guest::of(Running::at_home(home.path(), &arguments))];
    player[0].send(json!({"frames": 30}));
    player[0].press("Save last");
    until(&mut player, "it is saved", |all| all[0].reads("Saved as"));
    let clips = fs::read_dir(home.path().join(".local/share/parapet/clips")).unwrap();
    let clips: Vec<_> = clips.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(clips.len(), 1);
    for path in [&clips[0], &recording] {
        assert!(!read(path).contains("Lovelace") && !read(path).contains(text(home.path())));
        assert_eq!(replayed(path)["level"], "mine.ron");
    }
}

#[test]
#[cfg(unix)]
fn a_clip_has_the_door_that_was_opened_and_not_the_jar_that_was_broken() {
    let fields = r#"mechanisms: [(kind: "door", spot: (at: Xyz(-0.6, 0.0, -1.0)))],
        things: [("mug", (at: Xyz(5.0, 0.0, 0.0))), ("jar", (at: Xyz(0.0, 0.0, -10.0)))],
        parts: [(part: "wall", at: Xyz(0.0, 0.0, -12.0), yaw: Degrees(90.0))],"#;
    let home = folder_with([("mine.ron", &level_text(fields))]);
    let level = home.path().join("mine.ron");
    let mut player =
        [Guest::of(Running::at_home(home.path(), &["drive", "--level", text(&level)]))];
    player[0].send(json!({"move": [0, 1], "held": ["sprint"], "frames": 220}));
    player[0].send(json!({"move": [0, 0], "held": [], "frames": 400}));
    let last = end_of_clip(&mut player, home.path());
    assert!(last["mechanisms"][0]["position"].as_f64().unwrap() > 0.5);
    assert_eq!(last["mechanisms"], player[0]["mechanisms"]);
    let kinds: Vec<_> = last["items"].as_array().unwrap().iter().map(|it| &it["kind"]).collect();
    assert_eq!(kinds, ["mug"]);
}

#[cfg(unix)]
fn end_of_clip(player: &mut [Guest; 1], home: &std::path::Path) -> serde_json::Value {
    player[0].press("Save last");
    until(player, "it is saved", |all| all[0].reads("Saved as"));
    let mut clips = fs::read_dir(home.join(".local/share/parapet/clips")).unwrap();
    replayed(&clips.next().unwrap().unwrap().path())
}

#[test]
#[cfg(unix)]
fn a_clip_has_a_dragged_body_where_it_was() {
    let home = folder_with([]);
    let mut player = [Guest::of(Running::at_home(home.path(), &["drive", "--level", "flat"]))];
    let guest = &mut player[0];
    guest.send(json!({"setup": {"guard": {"kind": "patrol", "pos": [0, 0, -0.7], "blind": true}}, "frames": 30}));
    for (offset, frames) in [(Vec3::Z * 0.12, 800), (Vec3::Y * 0.1, 10)] {
        let neck = vector(&guest["guards"][0]["bones"]["neck"]) + offset;
        guest.send(json!({"left": {"pos": neck, "grip": 0}, "frames": 20}));
        guest.send(json!({"left": {"grip": 1}, "frames": frames}));
    }
    guest.send(json!({"left": {"pos": [-0.3, 0.7, -0.9]}, "move": [0, -1], "frames": 400}));
    guest.send(json!({"move": [0, 0], "frames": 90}));
    let neck = vector(&guest["guards"][0]["bones"]["neck"]);
    assert!(neck.z > 3.0, "{neck}");
    assert_at(
        vector(&end_of_clip(&mut player, home.path())["guards"][0]["bones"]["neck"]),
        neck,
        0.3,
    );
}
