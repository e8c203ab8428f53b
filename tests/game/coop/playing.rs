//! What partners see of each other's play.

use bevy::prelude::*;
use parapet_core::{Pose, Side};
use serde_json::json;

use super::party::*;
use crate::{harness::count, measure::*};

#[test]
fn each_sees_the_others_head_hands_and_gun_and_the_same_target_fall() {
    let mut party = Party::of(2, &[]);
    party.guests[0].take_pistol();
    party.guests[0].send(json!({"head": {"pos": [0.05, 1.5, 0.1], "rot": yawed(30.0)}}));
    party.guests[1].send(json!({"left": {"pos": [-0.1, 1.9, -0.2], "grip": 1}, "turn": 1}));
    party.guests[0].put(Side::Right, Pose::new(Vec3::new(0.1, 1.4, -0.5), rolled(40.0)));
    party.until("each is drawn where they are", |all| {
        let is_true = |seer: &Guest, seen: &Guest| {
            ["head", "left", "right"].into_iter().all(|part| {
                let (drawn, real) = (&seer.view_of(seen)[part], &seen["player"][part]);
                let is_same = |field| drawn[field] == real[field];
                is_same_pose(drawn, real) && is_same("holding") && is_same("fingers")
            })
        };
        is_true(&all[0], &all[1]) && is_true(&all[1], &all[0]) && agree_on_items(all)
    });

    party.guests[0].shoot_at(TORSO);
    party.guests[0].shoot_at(TORSO.with_y(1.62));
    party.until("the target has fallen for both", |all| {
        all.iter().all(|guest| guest["targets"][0]["tilt"].as_f64() > Some(0.0))
    });
    for guest in &party.guests {
        let counts = ["shot", "hit", "killed", "refused"].map(|kind| count(&guest.events, kind));
        assert_eq!(counts, [2, 2, 1, 0]);
        assert_eq!(guest["casings"], 2);
    }
}

#[test]
fn when_two_grab_one_gun_one_keeps_it_and_the_other_is_told() {
    let mut party = Party::of(2, &[]);
    party.guests.iter_mut().for_each(Guest::reach_for_pistol);
    // Neither has heard of the other's grab until their next frame, at the soonest.
    party.all_send(json!({"right": {"grip": 1}}));
    let grabs = party.guests.iter().filter(|guest| count(&guest.events, "grab") == 1).count();
    party.until("one holds it, and both know which", |all| {
        all[0].holds_pistol() != all[1].holds_pistol() && agree_on_items(all)
    });
    let winner = party.guests.iter().position(Guest::holds_pistol).unwrap();
    party.guests[winner].shoot_at(TORSO);
    party.until("the shot has hit", |all| all.iter().all(|guest| count(&guest.events, "hit") == 1));
    assert_eq!(causes(&party.guests[winner].events, "refused"), [""; 0]);
    // On a busy machine the slower may have seen it go, and closed on nothing.
    assert_eq!(causes(&party.guests[1 - winner].events, "refused"), vec!["taken"; grabs - 1]);
}

#[test]
fn a_partner_sees_each_stage_of_a_reload_and_can_take_the_gun_over() {
    let mut party = Party::of(2, &[]);
    party.guests[0].take_pistol();
    party.guests[0].shoot_at(TORSO);
    party.guests[0].send(json!({"held": ["eject_right"]}));
    party.until("both see the magazine on the floor", |all| {
        let magazine = all[1].list("items").iter().find(|item| item["kind"] == "pistol_magazine");
        magazine.is_some_and(|it| it["rounds"] == 14 && vector(&it["pos"]).y < 0.2)
            && agree_on_items(all)
    });

    let loader = &mut party.guests[0];
    loader.put(Side::Left, Pose::at(vector(&loader["player"]["pouch"])));
    loader.send(json!({"left": {"grip": 1}, "frames": 6}));
    party.until("both see the new magazine", |all| {
        all[1].list("items").len() == 3 && agree_on_items(all)
    });

    let loader = &mut party.guests[0];
    let fresh =
        loader.list("items").iter().find(|it| it["id"] == loader["player"]["left"]["holding"]);
    let fresh = fresh.unwrap().clone();
    let hold = pose(&fresh["sockets"]["hold"]).within(pose(&fresh));
    for (socket, depth) in [("well_mouth", -0.1), ("well_mouth", 0.0), ("well_seat", 0.01)] {
        let place = pose(&loader.pistol()["sockets"][socket]) * Pose::at(Vec3::Y * depth);
        loader.put(Side::Left, place * hold);
    }
    party.until("both see it seated", |all| {
        all[1].pistol()["magazine"] == fresh["id"] && agree_on_items(all)
    });
    assert_eq!(party.guests[1].pistol()["counter"]["rounds"], 16);
    let heard = |file: &str| party.guests[1].events.iter().any(|event| event["file"] == file);
    assert!(heard("sounds/shot_pistol.wav") && heard("sounds/magazine_release.wav"));

    party.guests[0].send(json!({"right": {"grip": 0}}));
    party.until("the gun lies still", |all| {
        all[0].pistol()["vel"] == json!([0.0, 0.0, 0.0]) && agree_on_items(all)
    });
    party.guests[1].take_pistol();
    party.guests[1].shoot_at(TORSO);
    party.until("both count the shot", |all| {
        all[0].pistol()["counter"]["rounds"] == 15 && agree_on_items(all)
    });
    assert!(party.guests.iter().all(|guest| count(&guest.events, "refused") == 0));
}

/// The second player's health after the first has shot at their chest.
fn health_after_a_partners_shot(options: &[&str]) -> f64 {
    let mut party = Party::of(2, options);
    party.guests[0].take_pistol();
    // Downward, so that a round which passes through is heard to strike the floor.
    let chest = vector(&party.guests[1]["player"]["pos"]) + Vec3::Y;
    party.guests[0].shoot_at(chest);
    party.until("the round has landed", |all| {
        let has_landed =
            |guest: &Guest| count(&guest.events, "hit") + count(&guest.events, "impact") == 1;
        all.iter().all(has_landed)
            && all[0].view_of(&all[1])["health"] == all[1]["player"]["health"]
    });
    assert_eq!(party.guests[0]["player"]["health"], 100.0);
    party.guests[1]["player"]["health"].as_f64().unwrap()
}

#[test]
fn friendly_fire_is_off_unless_the_host_turns_it_on() {
    assert_eq!(health_after_a_partners_shot(&[]), 100.0);
    assert_eq!(health_after_a_partners_shot(&["--friendly-fire"]), 75.0);
}

#[test]
fn setup_is_refused_in_a_shared_game() {
    let mut party = Party::of(1, &[]);
    let guest = &mut party.guests[0].process;
    guest.write("{\"setup\": {\"give\": {\"right\": \"rifle\"}}}\n");
    assert!(guest.reply()["error"].as_str().unwrap().contains("solo"));
}

#[test]
fn glass_that_one_player_shoots_is_broken_for_a_partner_and_for_one_who_comes_later() {
    let pane = "blocks: [(at: Xyz(0.0, 1.5, -4.0), size: Xyz(4.0, 3.0, 0.05), surface: Glass),";
    let mut party = Party::in_level(&level_with_pistol("").replace("blocks: [", pane), 2, &[]);
    assert!(party.guests[1]["panes"][0]["health"].as_f64() > Some(0.0));
    party.guests[0].take_pistol();
    party.guests[0].shoot_at(TORSO);
    party.until("the partner has heard it break", |all| count(&all[1].events, "glass_break") == 1);
    party.join();
    party.until("it is broken for all", |all| all.iter().all(|it| it["panes"][0]["health"] == 0.0));
}
