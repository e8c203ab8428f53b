//! Play goes on when the server or another player does not.

use bevy::prelude::*;
use parapet_core::{Pose, Side};
use serde_json::json;

use super::party::*;
use crate::{harness::count, measure::*};

#[cfg(unix)]
#[test]
fn a_server_that_is_told_to_stop_exits_cleanly_and_each_player_goes_on_alone_with_the_gun() {
    let mut party = Party::of(2, &[]);
    party.guests[0].take_pistol();
    party.guests[0].shoot_at(TORSO);
    party.until("both have seen the hit", |all| {
        count(&all[1].events, "hit") == 1 && agree_on_items(all)
    });
    let (health, pouch) = (
        party.guests[0]["targets"][0]["health"].clone(),
        party.guests[0]["player"]["reserve"].clone(),
    );
    assert!(party.server.terminate().success());
    party.until("both are alone, and the gun has fallen for the one who lacked it", |all| {
        all.iter().all(|it| it["co_op"] == false && it.list("players").is_empty())
            && vector(&all[1].pistol()["pos"]).y < 0.1
    });
    party.guests[1].send(json!({"frames": 60}));
    party.guests[1].take_pistol();
    for guest in &mut party.guests {
        assert!(guest.was_told("The host has ended the game. You are playing solo."));
        assert_eq!(
            (&guest["targets"][0]["health"], &guest["player"]["reserve"]),
            (&health, &pouch)
        );
        guest.shoot_at(TORSO);
        assert_eq!([count(&guest.events, "hit"), count(&guest.events, "refused")], [2, 0]);
        assert_eq!(
            (guest.list("items").len(), &guest.pistol()["counter"]["rounds"]),
            (1, &json!(14))
        );
        assert!(guest.process.finish().success());
    }
}

#[test]
fn when_the_server_is_killed_the_guards_go_on_from_where_they_were_and_the_dead_stay_dead() {
    let guards = r#"guards: [
        (kind: "patrol", post: (at: Xyz(0.0, 0.0, -6.0))),
        (kind: "patrol", post: (at: Xyz(150.0, 0.0, 0.0)), route: [Xyz(150.0, 0.0, -90.0)]),
    ],"#;
    let mut party = Party::among(guards, 1, &[]);
    let guest = &mut party.guests[0];
    guest.take_pistol();
    guest.shoot_at(vector(&guest["guards"][0]["bones"]["head"]) + Vec3::Y * 0.08);
    let walked = |all: &[Guest]| -vector(&all[0]["guards"][1]["pos"]).z;
    party.until("one has dropped its rifle and the other is on its way", |all| {
        all[0].list("items").len() == 2 && walked(all) > 3.0
    });
    party.server.kill();
    party.until("the player is alone", |all| all[0]["co_op"] == false);
    let before = walked(&party.guests);
    let guest = &mut party.guests[0];
    guest.send(json!({"frames": 3}));
    assert!(guest.was_told("The connection to the host was lost"));
    assert_near(walked(&party.guests), before, 0.3);
    party.all_send(json!({"frames": 300}));
    assert!((walked(&party.guests) - before).abs() > 2.0);
    let guest = &party.guests[0];
    assert_eq!((&guest["guards"][0]["state"], guest.list("items").len()), (&json!("dead"), 2));
}

#[test]
fn the_others_play_on_when_a_client_is_killed_and_in_time_its_gun_drops() {
    let mut party = Party::of(3, &[]);
    party.guests[2].take_pistol();
    party.until("the gun is seen held", |all| {
        !all[0].view_of(&all[2])["right"]["holding"].is_null()
    });
    party.guests.pop().unwrap().process.kill();
    party.guests[0].put(Side::Left, Pose::at(Vec3::new(-0.4, 2.0, 0.0)));
    party.until("a wave is seen", |all| {
        is_same_pose(&all[1].view_of(&all[0])["left"], &all[0]["player"]["left"])
    });
    party.until("they have gone and the gun is on the floor", |all| {
        all.iter().all(|it| it.list("players").len() == 1 && vector(&it.pistol()["pos"]).y < 0.1)
    });
}

#[test]
fn a_grab_that_crosses_with_a_partners_use_of_the_gun_leaves_everyone_agreeing() {
    let mut party = Party::of(2, &[]);
    party.guests[1].reach_for_pistol();
    // The second player runs no frames meanwhile, so has all of it still to hear.
    party.guests[0].take_pistol();
    party.guests[0].shoot_at(TORSO);
    party.guests[0].send(json!({"right": {"grip": 0}, "frames": 3}));
    party.guests[1].send(json!({"right": {"grip": 1}}));
    assert_eq!(count(&party.guests[1].events, "grab"), 1);
    party.until("it lies still in one place for both", |all| {
        vector(&all[0].pistol()["pos"]).y < 0.1 && agree_on_items(all)
    });
    party.all_send(json!({"frames": 60}));
    party.guests[0].take_pistol();
    party.guests[0].shoot_at(TORSO);
    party.until("the second shot has hit", |all| {
        count(&all[1].events, "hit") == 2 && agree_on_items(all)
    });
}

#[cfg(target_os = "linux")]
#[test]
fn under_nohup_a_server_outlives_its_terminal_and_still_stops_cleanly() {
    use crate::process::Running;

    let mut server = Running::after("trap '' HUP", &["serve", "--bind", "127.0.0.1:0"]);
    let invite = server.read_line().unwrap();
    server.signal("HUP");
    let mut guest = [Guest::start(&["--join", invite.strip_prefix("invite: ").unwrap()])];
    until(&mut guest, "it has joined", |all| all[0]["player"]["reserve"] != json!({}));
    assert_eq!(guest[0]["co_op"], true);
    assert!(server.terminate().success());
}
