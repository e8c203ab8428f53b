//! What partners do for each other.

use bevy::prelude::*;
use parapet::Start;
use parapet_core::{Action, GameCommand, Pose, Side, guard::GuardPlacement};
use serde_json::json;

use super::party::*;
use crate::{
    flat::keyboard::Keyboard,
    guns::shooter::Shooter,
    harness::{Player, count},
    measure::*,
    staging::built_in,
};

/// A hand at `from` that points at `to`.
pub fn pointing(from: Vec3, to: Vec3) -> Pose {
    facing(from, to) * Pose::turned(pitched(68.0))
}

#[test]
fn a_gun_passes_from_hand_to_hand_and_never_falls() {
    let mut party = Party::of(2, &[]);
    party.guests[0].take_pistol();
    party.until("it is seen held", |all| !all[1].view_of(&all[0])["right"]["holding"].is_null());
    party.guests[1].take_pistol();
    party.until("the giver's hand is empty", |all| !all[0].holds_pistol() && agree_on_items(all));
    party.guests[1].shoot_at(TORSO);
    party.until("the shot has hit", |all| count(&all[0].events, "hit") == 1 && agree_on_items(all));
    for guest in &party.guests {
        assert_eq!(["refused", "clatter"].map(|kind| count(&guest.events, kind)), [0, 0]);
    }
}

#[test]
fn a_magazine_that_is_handed_over_goes_into_the_partners_pouch() {
    let mut party = Party::of(2, &[]);
    let full = party.guests[1]["player"]["reserve"]["pistol"].as_u64().unwrap();
    let giver = &mut party.guests[0];
    giver.take_pistol();
    giver.put(Side::Left, Pose::at(vector(&giver["player"]["pouch"])));
    giver.send(json!({"left": {"grip": 1}, "frames": 6}));
    let offered = Vec3::new(0.6, 1.5, 0.5);
    giver.put(Side::Left, Pose::at(offered));
    party
        .until("it is seen held out", |all| all[1].list("items").len() == 2 && agree_on_items(all));
    let taker = &mut party.guests[1];
    taker.put(Side::Right, Pose::at(offered));
    taker.send(json!({"right": {"grip": 1}, "frames": 6}));
    taker.put(Side::Right, Pose::at(vector(&taker["player"]["pouch"])));
    taker.send(json!({"frames": 6}));
    taker.send(json!({"right": {"grip": 0}}));
    party.until("it is gone for both", |all| all.iter().all(|it| it.list("items").len() == 1));
    let pouches: Vec<_> =
        party.guests.iter().map(|it| it["player"]["reserve"]["pistol"].as_u64().unwrap()).collect();
    assert_eq!(pouches, [full - 15, full + 15]);
}

#[test]
fn a_thrown_gun_is_caught_in_the_air() {
    let mut party = Party::of(2, &[]);
    party.guests[0].take_pistol();
    party.guests[0].send(json!({"head": {"rot": pitched(72.0)}}));
    party.all_send(json!({"held": ["throw"], "right": {"grip": 0}}));
    party.until("it is seen in the air", |all| vector(&all[1].pistol()["pos"]).y > 2.0);
    party.guests[1].reach_for_pistol();
    let catcher = &mut party.guests[1];
    let at = vector(&catcher.pistol()["pos"]);
    let hand = pointing(at - Vec3::Y, at).within(pose(&catcher["player"]["origin"]));
    catcher.send(json!({"right": {"pos": hand.pos, "rot": hand.rot, "grip": 1}}));
    party.until("both see it caught", |all| all[1].holds_pistol() && agree_on_items(all));
    assert!(party.guests.iter().all(|guest| count(&guest.events, "refused") == 0));
}

#[test]
fn a_player_at_a_keyboard_takes_a_partners_gun_and_throws_them_a_magazine_and_the_gun() {
    let mut party = Party::of(1, &[]);
    party.guests[0].take_pistol();
    let mut keyboard =
        Keyboard::new(Start::join(&party.invite.parse().unwrap(), built_in()).unwrap(), 30.0);
    // The guest's frames take real time, and so keep the keyboard's to it.
    let mut play = |keyboard: &mut Keyboard, frames| {
        for _ in 0..frames {
            party.all_send(json!({}));
            keyboard.step();
        }
    };
    while keyboard.now.players.is_empty() || keyboard.now.items.is_empty() {
        play(&mut keyboard, 15);
    }
    let way = keyboard.now.items[0].pose.pos - keyboard.now.player.head.pos;
    keyboard.look_along(way);
    keyboard.strike(KeyCode::KeyE);
    play(&mut keyboard, 40);
    assert_eq!(keyboard.held_kind(), Some("pistol"));
    keyboard.look_along(Vec3::NEG_X);
    for key in [KeyCode::KeyJ, KeyCode::KeyH] {
        keyboard.strike(key);
        play(&mut keyboard, 70);
    }
    let guest = &party.guests[0];
    assert_eq!((guest.list("items").len(), guest.holds_pistol()), (2, false));
    for item in guest.list("items") {
        assert!(vector(&item["pos"]).x < -3.0, "{item}");
    }
}

#[test]
fn a_grapple_hooked_on_a_partner_tows_the_player_and_comes_off_when_they_leave() {
    let mut party = Party::of(2, &[]);
    party.guests[1].send(json!({"move": [0, 1], "frames": 45}));
    party.guests[1].send(json!({"move": [0, 0], "frames": 15}));
    party.until("they are seen to stand", |all| {
        is_same_pose(&all[0].view_of(&all[1])["head"], &all[1]["player"]["head"])
    });
    let look = facing(Vec3::Y * 1.7, vector(&party.guests[1]["player"]["head"]["pos"]));
    party.guests[0].send(json!({"head": look}));
    party.guests[0].send(json!({"held": ["grapple"]}));
    assert_eq!(party.guests[0]["player"]["rope"]["partner"], party.guests[1]["player"]["id"]);
    party.guests[1].send(json!({"move": [0, 1]}));
    party.until("the first has been towed", |all| vector(&all[0]["player"]["pos"]).z < -5.0);
    let leader = &party.guests[1];
    let rope_end = vector(&leader.view_of(&party.guests[0])["rope"]["node"]);
    assert_at(rope_end, vector(&leader["player"]["bones"]["chest"]), 0.5);
    assert_near(vector(&leader["player"]["pos"]).x, 0.9, 0.01);
    party.guests.pop().unwrap().process.finish();
    party.until("the rope has gone", |all| all[0]["player"]["rope"].is_null());
}

#[test]
fn a_place_that_one_points_at_is_marked_for_all_and_a_second_marker_replaces_it() {
    let mut party = Party::of(2, &[]);
    for spot in [Vec3::new(-4.0, 0.0, -9.0), Vec3::new(2.0, 0.0, -5.0)] {
        party.guests[0].put(Side::Left, pointing(Vec3::new(-0.3, 1.4, -0.5), spot));
        party.guests[0].send(
            json!({"head": facing(Vec3::Y * 1.7, spot), "held": ["fire_mode"], "frames": 12}),
        );
        party.guests[0].send(json!({"held": []}));
        party.until("both see it", |all| {
            all.iter().all(|it| {
                it.list("markers").len() == 1
                    && vector(&it["markers"][0]["pos"]).distance(spot) < 0.05
            })
        });
    }
    assert_eq!(party.guests[1]["markers"][0]["by"], party.guests[0]["player"]["id"]);
    assert_eq!(count(&party.guests[1].events, "marker"), 2);
}

#[test]
fn a_marker_on_a_guard_follows_it_and_lasts_a_while() {
    let mut player = Player::new();
    let post = Vec3::new(0.0, 0.0, -12.0);
    player.command(GameCommand::Guard {
        kind: GuardPlacement::usual_kind(),
        pos: post,
        yaw: 0.0,
        blind: true,
    });
    player.controls.hands.right.pose =
        pointing(Vec3::new(0.2, 1.4, -0.4), post + Vec3::new(0.4, 1.2, 0.0));
    player.run(0.2);
    player.tap(Action::Mark);
    assert_eq!(player.now.markers[0].guard, Some(player.now.guards[0].id));
    player.command(GameCommand::Give { side: Side::Left, gun: "pistol".into() });
    player.run(0.2);
    player.controls.hands.left.trigger = 1.0;
    player.run_until(10.0, |now| now.guards[0].pos.distance(post) > 2.0);
    assert_at(player.now.markers[0].pos, player.now.guards[0].bones["chest"], 0.4);
    player.run_until(15.0, |now| now.markers.is_empty());
}

#[test]
fn with_a_gun_in_hand_the_button_changes_its_mode_and_marks_nothing() {
    let mut shooter = Shooter::in_hand("rifle", Side::Right);
    shooter.tap(Action::FireMode);
    assert_eq!((count(&shooter.take_events(), "fire_mode"), shooter.now.markers.len()), (1, 0));
}
