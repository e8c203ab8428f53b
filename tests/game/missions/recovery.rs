//! The core comes back when nobody can reach it, and stays where it is when somebody can.

use serde_json::{Value, json};

use super::*;
use crate::{
    coop::party::{Guest, Party, until},
    keeping::folder_with,
    process::text,
};

const NEAR: &str = "Take((at: Xyz(-0.8, 0.0, 0.0)))";
const FAR: &str = "Deliver(at: Xyz(0.0, 0.0, 7.0), radius: Metres(1.0))";

/// A roof with a gap across it, whose near side is 0.4 m ahead of the start.
fn roof_with_gap(width: f32, depth: f32, more: &str) -> String {
    let (mission, beyond, floor) = (mission_text(&[NEAR, FAR], ""), -5.4 - width, -1.0 - depth);
    format!(
        "(version: 1, start: (at: Xyz(0.0, 0.0, 0.0)), lost_below: Altitude(-50.0), {mission} blocks: [
            (at: Xyz(0.0, -10.0, 4.6), size: Xyz(20.0, 20.0, 10.0)),
            (at: Xyz(0.0, -10.0, {beyond}), size: Xyz(20.0, 20.0, 10.0)),
            (at: Xyz(0.0, {floor}, 0.0), size: Xyz(20.0, 2.0, 20.0)), {more}])"
    )
}

fn core(player: &Guest) -> &Value {
    player.list("items").iter().find(|item| item["kind"] == "core").unwrap()
}

fn height(player: &Guest) -> f32 {
    vector(&core(player)["pos"]).y
}

fn take(player: &mut Guest) {
    player.put(Side::Right, Pose::at(vector(&core(player)["pos"])));
    player.send(json!({"frames": 6}));
    player.send(json!({"right": {"grip": 1}, "frames": 6}));
    assert_eq!(player["player"]["right"]["holding"], core(player)["id"]);
}

fn drop_in_gap(player: &mut Guest) {
    take(player);
    player.put(Side::Right, Pose::at(Vec3::new(0.2, 1.2, -0.625)));
    player.send(json!({"frames": 15}));
    player.send(json!({"right": {"grip": 0}, "frames": 60}));
    assert!(height(player) < -1.0);
}

fn alone_with_core_dropped(level: &str) -> Guest {
    let folder = folder_with([("mine.ron", level)]);
    let mut player = Guest::start(&["--level", text(&folder.path().join("mine.ron"))]);
    player.send(json!({"frames": 3}));
    drop_in_gap(&mut player);
    player
}

#[test]
fn from_a_deep_slot_it_comes_back_to_where_it_was_carried_and_can_be_delivered() {
    let mut player = alone_with_core_dropped(&roof_with_gap(0.45, 8.0, ""));
    player.send(json!({"frames": 30 * 7}));
    assert!(player.was_told("out of reach"));
    assert_at(vector(&core(&player)["pos"]), Vec3::ZERO, 0.3);
    assert_eq!(player["mission"]["goals"][0], core(&player)["pos"]);
    player.send(json!({"head": {"pos": [0, 0.9, 0]}, "frames": 15}));
    take(&mut player);
    player.send(json!({"setup": {"place": [0, 0, 7]}, "frames": 5}));
    assert_eq!(player["mission"]["state"], "won");
}

#[test]
fn it_comes_back_from_a_room_that_only_a_slot_leads_to() {
    // A lid closes a wide pit, but for the slot, and so do its ends.
    let walls = "(at: Xyz(0.0, -3.0, -2.85), size: Xyz(20.0, 6.0, 4.0)),
        (at: Xyz(4.0, -10.0, -2.4), size: Xyz(1.0, 20.0, 4.0)),
        (at: Xyz(-4.0, -10.0, -2.4), size: Xyz(1.0, 20.0, 4.0))";
    let mut player = alone_with_core_dropped(&roof_with_gap(4.0, 9.0, walls));
    player.send(json!({"frames": 30 * 10}));
    assert!(height(&player) > 0.0);
}

#[test]
fn it_stays_in_a_slot_that_a_pull_can_reach_down_and_in_a_pit_that_a_body_fits() {
    for (width, depth) in [(0.45, 2.0), (2.0, 12.0)] {
        let mut player = alone_with_core_dropped(&roof_with_gap(width, depth, ""));
        player.send(json!({"setup": {"place": [5, 0, 8]}, "frames": 30 * 60}));
        assert!(height(&player) < -1.0 && !player.was_told("out of reach"), "{width} by {depth}");
    }
}

#[test]
fn a_retry_or_going_back_to_the_checkpoint_brings_back_one_that_nobody_has_got_to() {
    let fall: fn(&mut Guest) =
        |it| it.send(json!({"setup": {"place": [0, 150, 4]}, "frames": 30 * 20}));
    for go_back in [fall, |player| player.press("Back to the last checkpoint")] {
        let mut player = alone_with_core_dropped(&roof_with_gap(2.0, 12.0, ""));
        player.send(json!({"frames": 30 * 5}));
        go_back(&mut player);
        player.send(json!({"frames": 3}));
        assert!(height(&player) > 0.0);
    }
}

#[test]
fn one_that_was_put_down_within_reach_stays_there_through_a_retry() {
    let mut player = alone_with_core_dropped(&roof_with_gap(2.0, 1.5, ""));
    player.send(json!({"head": {"pos": [0, 1.7, -0.45]}, "frames": 60}));
    player.send(json!({"head": {"pos": [0, 1.7, 0]}, "frames": 30}));
    player.send(json!({"setup": {"place": [0, 150, 4]}, "frames": 30 * 20}));
    assert!(height(&player) < -1.0 && player["player"]["mode"] == "ground");
}

#[test]
fn in_co_op_it_comes_back_for_everyone_even_if_its_throwers_game_stalls() {
    for does_stall in [false, true] {
        let mut party = Party::in_level(&roof_with_gap(0.45, 8.0, ""), 2, &[]);
        party.until("the core is out", |all| all.iter().all(|it| !it.list("items").is_empty()));
        let thrower = &mut party.guests[0];
        take(thrower);
        thrower.put(Side::Right, Pose::at(Vec3::new(0.2, 1.2, -0.625)));
        thrower.send(json!({"frames": 15}));
        thrower.send(json!({"right": {"grip": 0}, "frames": 35}));
        let is_back =
            |all: &[Guest]| all.iter().all(|it| it.was_told("out of reach") && height(it) > 0.0);
        until(&mut party.guests[usize::from(does_stall)..], "it is back", is_back);
        party.until("the thrower has it back too", is_back);
        party.guests[1].send(json!({"head": {"pos": [-0.4, 0.9, 0]}, "frames": 15}));
        take(&mut party.guests[1]);
    }
}

#[test]
fn when_the_glass_under_it_breaks_it_drops_to_a_floor_or_comes_back() {
    let pane = "(at: Xyz(0.0, -0.05, -2.4), size: Xyz(8.0, 0.1, 4.0), surface: Glass)";
    for (depth, ends_at) in [(3.0, -2.85), (80.0, 0.15)] {
        let folder = folder_with([("mine.ron", &roof_with_gap(4.0, depth, pane))]);
        let mut player = Guest::start(&["--level", text(&folder.path().join("mine.ron"))]);
        player.send(json!({"frames": 3}));
        take(&mut player);
        // Low down, since its fall would break the pane.
        player.put(Side::Right, Pose::at(Vec3::new(0.2, 0.2, -0.3)));
        player.send(json!({"setup": {"place": [0, 0, -2]}, "frames": 30}));
        player.send(json!({"right": {"grip": 0}, "frames": 120}));
        player.send(json!({"setup": {"place": [0, 0, 0], "give": {"right": "rifle"}}, "right": {"grip": 1}, "frames": 30}));
        // Well to one side, since a round would knock it.
        player.put(Side::Right, Pose::new(Vec3::new(-0.7, 1.4, -0.3), pitched(25.0)));
        player.send(json!({"right": {"trigger": 1}, "frames": 30}));
        assert_eq!(player["panes"][0]["health"], 0.0);
        player.send(json!({"frames": 900}));
        assert_near(height(&player), ends_at, 0.15);
    }
}

#[test]
fn a_newcomer_can_take_it_from_a_carrier_whose_game_has_stalled() {
    let mut party = Party::in_level(&roof_with_gap(0.45, 8.0, ""), 1, &[]);
    party.until("the core is out", |all| !all[0].list("items").is_empty());
    take(&mut party.guests[0]);
    party.guests[0].put(Side::Right, Pose::at(Vec3::new(0.45, 1.2, -0.3)));
    party.all_send(json!({"frames": 30}));
    let held_at = vector(&core(&party.guests[0])["pos"]);
    let mut newcomer = [Guest::start(&["--join", &party.invite])];
    until(&mut newcomer, "it is drawn in their hand", |all| {
        all[0].list("items").iter().any(|it| vector(&it["pos"]).distance(held_at) < 0.02)
    });
    take(&mut newcomer[0]);
}
