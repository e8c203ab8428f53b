//! The first run, the pages of settings, and the rest of the pause menu.

use std::{collections::BTreeSet, fs};

use serde_json::{Value, json};

use super::*;
use crate::{
    coop::{party::Guest, sharing::pointing},
    process::text,
};

fn stored(path: &std::path::Path) -> Value {
    json!(ron::from_str::<Settings>(&fs::read_to_string(path).unwrap()).unwrap())
}

fn labels(player: &Guest) -> Vec<String> {
    let buttons = player["panel"]["buttons"].as_array().unwrap().iter();
    buttons.map(|it| it["label"].as_str().unwrap().into()).collect()
}

#[test]
fn a_first_run_sets_height_hand_and_comfort_and_does_not_come_again() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("réglages/settings.ron");
    let sit_down = || {
        let mut player = Guest::start(&["--settings", text(&file)]);
        player.send(json!({"head": {"pos": [0, 1.15, 0]}, "held": ["recentre"], "frames": 3}));
        player
    };
    sit_down().press("I am sitting");
    let mut player = sit_down();
    assert_eq!(player["panel"]["title"], "Welcome, courier");
    ["I am sitting", "Left", "Gentle"].into_iter().for_each(|label| player.press(label));
    player.send(json!({"frames": 3}));
    assert!(fs::read_to_string(&file).unwrap().contains("// Mirrors the controllers"));
    assert_eq!(stored(&file)["teleport"], true);

    for player in [player, sit_down()] {
        assert!(player["panel"].is_null());
        assert_near(vector(&player["player"]["head"]["pos"]).y, 1.65, 0.01);
        assert!(vector(&player["player"]["pouch"]).x > 0.0, "it is by the right hand");
    }
}

#[test]
fn the_menu_changes_and_saves_each_setting_that_a_headset_has() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.ron");
    fs::write(&file, "()").unwrap();
    let mut player = Guest::start(&["--settings", text(&file)]);
    player.press("Settings");
    for group in ["Sound", "Sight", "Guns", "Controls", "Comfort...", "Climbing", "Body"] {
        player.press(group);
        let mut pages = 0;
        loop {
            player.send(json!({"frames": 9}));
            pages += 1;
            for row in labels(&player).into_iter().filter(|label| label.contains(": ")) {
                let name = format!("{}: ", row.split(": ").next().unwrap());
                player.press(&name);
                player.send(json!({"frames": 2}));
                if labels(&player).contains(&row) {
                    let before = labels(&player).iter().position(|it| *it == row).unwrap() - 1;
                    player.press_at(vector(&player["panel"]["buttons"][before]["pos"]));
                    player.send(json!({"frames": 2}));
                }
                assert!(!labels(&player).contains(&row), "{row} did not change");
            }
            if player.button("More").is_none() {
                break;
            }
            player.press("More");
        }
        (0..pages).for_each(|_| player.press("Back"));
    }
    player.press("Controls");
    ["Buttons", "Jump", "moving lower"].into_iter().for_each(|label| player.press(label));
    player.send(json!({"frames": 2}));
    assert!(player.button("Glide: turning lower").is_some());

    let (usual, now) = (json!(Settings::default()), stored(&file));
    let unchanged = usual.as_object().unwrap().iter().filter(|&(name, value)| now[name] == *value);
    let of_flat_screen =
        "camera_motion field_of_view invert_look keys mouse_sensitivity toggle_sprint use_headset";
    let of_the_game = "arm_scale eye_height version";
    assert_eq!(
        unchanged.map(|(name, _)| name.as_str()).collect::<BTreeSet<_>>(),
        of_flat_screen.split(' ').chain(of_the_game.split(' ')).collect()
    );
}

#[test]
fn a_menu_within_reach_is_pressed_once_by_a_finger_that_goes_through_it() {
    let mut player = player_with(|it| it.near_menu = true);
    player.tap(Action::Menu);
    let close = player.now.panel.as_ref().unwrap().buttons.last().unwrap().pos;
    assert!(close.distance(player.now.player.head.pos) < 0.65);
    for centimetres in (0..25).rev() {
        assert!(player.now.panel.is_some() || centimetres < 12);
        let hand = close + Vec3::Z * centimetres as f32 / 100.0;
        player.controls.hands.right.pose = pointing(hand, hand + Vec3::NEG_Z);
        player.run(0.03);
    }
    assert!(player.now.panel.is_none());
    assert_eq!(count(&player.take_events(), "panel_press"), 2);
}

#[test]
fn larger_text_makes_a_larger_menu_at_the_same_distance() {
    let [usual, large] = [1.0, 1.5].map(|size| {
        let mut player = player_with(|it| it.text_size = size);
        player.tap(Action::Menu);
        player.now.panel.unwrap().buttons.last().unwrap().pos
    });
    assert_near(large.x / usual.x, 1.5, 0.001);
    assert_near(large.z, usual.z, 0.05);
}

#[test]
fn the_menu_takes_a_falling_player_to_a_safe_place_and_quits_the_game() {
    let mut player = Guest::start(&["--level", "rooftop"]);
    player.send(json!({"frames": 30}));
    let roof = vector(&player["player"]["pos"]);
    player.send(json!({"setup": {"place": [0, 40, 60]}, "frames": 15}));
    player.press("To a safe place");
    player.send(json!({"frames": 5}));
    assert_at(vector(&player["player"]["pos"]), roof, 0.05);
    assert!(player["panel"].is_null() && player["player"]["health"] == 100.0);

    player.press("Quit...");
    player.send(json!({"frames": 9}));
    player.point_at(vector(&player.button("Quit").unwrap()["pos"]));
    player.send(json!({"left": {"trigger": 1}}));
    assert_eq!(player.process.read_line(), None);
    assert!(player.process.finish().success());
}
