//! Going to another level, by a door and from the board.

use serde_json::{Value, json};

use super::*;
use crate::{coop::party::Guest, process::*};

#[test]
fn a_door_leads_through_black_to_the_next_level_with_the_guns_that_are_carried() {
    let mut player = Player::from_start(
        floor_with("", r#"doors: [("range", (at: Xyz(0.0, 0.0, -4.0)))],"#),
        60.0,
    );
    player.command(GameCommand::Give { side: Side::Right, gun: "smg".into() });
    player.controls.hands.right.grip = 1.0;
    player.controls.movement = Vec2::Y;
    let frames = player.snapshots_for(2.2);
    let arrival = frames.iter().position(|now| now.level == "range").unwrap();
    assert!(frames[arrival - 1].player.fade > 0.95 && frames[arrival].player.fade > 0.95);
    assert!(frames[arrival - 40].player.fade == 0.0);
    player.run(1.0);
    let mut fresh = Player::on_level("range");
    fresh.step();
    assert_eq!(
        (player.now.items.len(), &player.now.targets),
        (fresh.now.items.len() + 1, &fresh.now.targets)
    );
    let is_holstered = |item: &&parapet::ItemState| {
        player.now.player.holsters.iter().any(|it| it.distance(item.pose.pos) < 0.01)
    };
    let gun = player.now.items.iter().find(is_holstered).unwrap();
    assert!(gun.kind == "smg" && gun.rounds > 0 && player.now.player.fade == 0.0);
}

#[test]
fn every_level_can_be_reached_from_the_hideout_and_left_for_it() {
    let (mut player, files) = (Player::on_level("hideout"), built_in());
    for level in files.names_in("levels").chain(["endless-7"]).flat_map(|it| [it, "hideout"]) {
        player.command(GameCommand::Travel(level.into()));
        player.run(1.0);
        assert_eq!((&*player.now.level, player.now.player.mode), (level, Mode::Ground));
    }
}

#[test]
fn a_level_that_is_missing_or_faulty_is_explained_and_play_goes_on() {
    let mut start = floor_with("", "");
    start.files.insert("levels/broken.ron", &b"(version: 1"[..]);
    let mut player = Player::from_start(start, 60.0);
    // A path is never followed, even to a real level.
    let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/levels/range.ron");
    for (level, cause) in [("broken", "broken.ron, line 1"), (on_disk, "no such level")] {
        player.command(GameCommand::Travel(level.into()));
        player.run(1.0);
        assert!(player.take("notice")[0]["text"].as_str().unwrap().contains(cause));
        assert_eq!((&*player.now.level, player.now.player.fade), ("level.ron", 0.0));
    }
}

#[test]
fn a_seed_that_is_typed_on_the_board_starts_that_contract_and_the_recording_follows() {
    let folder = tempfile::tempdir().unwrap();
    let (level, recording) = (folder.path().join("home.ron"), folder.path().join("play.jsonl"));
    std::fs::write(&level, level_text("board: (at: Xyz(0.0, 1.6, -3.0)),")).unwrap();
    let mut player = Guest::start(&["--level", text(&level), "--record", text(&recording)]);
    player.send(json!({}));
    assert!(player.button("Close").is_none());
    for label in [
        "Contracts",
        "Endless",
        "Type a seed",
        "4",
        "Digits 5",
        "7",
        "Back",
        "Copy the seed",
        "Start",
    ] {
        player.press(label);
    }
    player.send(json!({"frames": 30}));
    assert_eq!((&player["level"], &player["clipboard"]), (&json!("endless-47"), &json!("47")));
    player.send(json!({"move": [0, 1], "frames": 30}));
    player.send(json!({}));
    assert!(player.process.finish().success());
    let replayed: Value =
        serde_json::from_slice(&run(&["replay", text(&recording), "--headless"]).stdout).unwrap();
    for field in ["player", "guards", "items", "mission", "time"] {
        assert_eq!(replayed[field], player[field]);
    }
}
