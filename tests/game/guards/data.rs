//! Guards as data, good and bad.

use parapet::Game;
use serde_json::json;

use super::prelude::*;
use crate::process::*;

const PATROL: &str = "guards/patrol.ron";

#[test]
fn a_new_kind_needs_only_a_file() {
    let mut start = open_floor();
    let text = edited(PATROL, &[("health", "HitPoints(200.0)"), ("burst", "7")]);
    start.files.insert("guards/heavy.ron", text.into_bytes());
    let mut player = tough_player(start);
    player.post("heavy", ahead(8.0), FACING);
    player.run_until(5.0, has("guard_shot"));
    player.run(1.5);
    assert_eq!((player.guard().health, player.take("guard_shot").len()), (200.0, 7));
}

#[test]
fn a_faulty_file_is_named_with_its_line_and_field() {
    for (path, field, value) in [
        (PATROL, "health", "HitPoints(0.0)"),
        (PATROL, "walk", "Metres(1.0)"),
        (PATROL, "burst", "0"),
        (PATROL, "eyes", "Metres(168.0)"),
        (PATROL, "ducked_eyes", "Metres(2.0)"),
        (PATROL, "turn", "DegreesPerSecond(0.0)"),
        (PATROL, "range", "Metres(6.0)"),
        (PATROL, "model", r#""models/drone.glb""#),
        (PATROL, "magazine", "0"),
        (PATROL, "gun", r#""cannon""#),
        (PATROL, "model", r#""models/missing.glb""#),
        (PATROL, "gun_model", r#""models/crate.glb""#),
        (PATROL, "time_to_know", "[]"),
        ("guards/drone.ron", "body", "flyer(size: Xyz(1.0, 0.0, 1.0))"),
        ("guards/drone.ron", "hum", r#"Some(("sounds/missing.wav", Decibels(0.0)))"#),
        ("tuning/guards.ron", "ticks_between_looks", "0"),
        ("tuning/noise.ron", "glass", "Metres(-1.0)"),
        ("tuning/combat.ron", "bursts_at", "Seconds(1.0)"),
    ] {
        let line = format!("line {},", line_of(&edited(path, &[(field, value)]), field));
        let game = Game::new(open_floor().editing(path, &[(field, value)]), |_| Ok(()));
        let error = game.err().unwrap_or_else(|| panic!("{field}: {value} passed")).to_string();
        for part in [path, &line, field] {
            assert!(error.contains(part), "`{part}` is not in: {error}");
        }
    }
}

#[test]
fn a_level_with_an_unknown_kind_or_an_endless_route_is_refused() {
    for (guard, cause) in [
        (r#"kind: "dog""#, "`dog`"),
        (r#"kind: "patrol", route: [Xyz(900.0, 0.0, 0.0)]"#, "from its post"),
    ] {
        let start = start_with(&format!("guards: [({guard}, post: (at: Xyz(0.0, 0.0, 0.0)))],"));
        let error = Game::new(start, |_| Ok(())).err().unwrap().to_string();
        assert!(error.contains("level.ron") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_bad_guard_in_a_script_gets_an_error_and_changes_nothing() {
    let mut drive = Running::start(&["drive"]);
    for (guard, cause) in [
        (json!({"yaw": 0}), "pos"),
        (json!({"pos": [0, 0, 1e9]}), "guard.pos"),
        (json!({"pos": [0, 0, 0], "yaw": 1e9}), "guard.yaw"),
        (json!({"pos": [0, 0, 0], "deaf": true}), "deaf"),
        (json!({"pos": [0, 0, 0], "kind": "dog"}), "drone, marksman, patrol"),
    ] {
        drive.write(format!("{}\n", json!({"setup": {"guard": guard}})));
        let error = drive.reply()["error"].to_string();
        assert!(error.contains(cause), "`{cause}` is not in: {error}");
    }
    let now = drive.send(json!({"setup": {"guard": {"pos": [0, 0, -5]}}}));
    assert_eq!((now["frame"].as_u64(), now["guards"].as_array().unwrap().len()), (Some(1), 1));
}

#[test]
fn a_guard_posted_in_the_air_lands_and_walks_from_there() {
    let mut shooter = Shooter::new("pistol");
    shooter.post_blind(Vec3::new(0.0, 4.0, -10.0), BACK_TURNED);
    shooter.run(2.0);
    assert_at(shooter.guard().pos, ahead(10.0), 0.01);
    shooter.shoot(|_| Vec3::new(0.0, 100.0, -20.0));
    shooter.run_until(5.0, |now| now.guards[0].pos.length() < 2.0);
}
