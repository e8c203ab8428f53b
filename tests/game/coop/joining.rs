//! Players coming and going.

use bevy::prelude::*;
use parapet_core::{Pose, Side};
use serde_json::json;

use super::party::*;
use crate::{
    harness::count,
    measure::*,
    process::{assert_fails_plainly, assets_with, run, text},
    staging::{built_in, edited},
};

/// Fewer than it takes to give up on a silent peer, so only a farewell is noticed within them.
const FRAMES_BEFORE_TIMEOUT: u64 = 240;

#[test]
fn a_late_third_player_sees_what_the_others_do() {
    let mut party = Party::of(2, &[]);
    let guest = &mut party.guests[1];
    guest.take_pistol();
    guest.shoot_at(TORSO);
    guest.send(json!({"held": ["eject_right"], "frames": 10}));
    guest.put(Side::Right, Pose::new(Vec3::new(1.2, 1.5, -0.3), yawed(50.0)));
    party.until("the shot has hit", |all| count(&all[0].events, "hit") == 1);
    party.join();
    party.until("all three agree", |all| {
        let sees_holder =
            |seer: &Guest| seer.view_of(&all[1])["right"]["holding"] == seer.pistol()["id"];
        let has_same_target = all[2]["targets"][0]["health"] == all[0]["targets"][0]["health"];
        agree_on_items(all) && sees_holder(&all[0]) && sees_holder(&all[2]) && has_same_target
    });
    assert_eq!(party.guests[2].list("items").len(), 2);
    assert_eq!(party.guests[2].pistol()["counter"]["rounds"], 1);
}

#[test]
fn a_leavers_gun_drops_where_they_stood_for_another_to_take() {
    let mut party = Party::of(2, &[]);
    party.guests[1].take_pistol();
    party.until("the gun is seen held", |all| {
        !all[0].view_of(&all[1])["right"]["holding"].is_null()
    });
    let frame_of_leaving = party.guests[0]["frame"].as_u64().unwrap();
    let mut leaver = party.guests.pop().unwrap();
    assert!(leaver.process.finish().success());
    party.until("they have gone and the gun is on the floor", |all| {
        all[0].list("players").is_empty() && vector(&all[0].pistol()["pos"]).y < 0.1
    });
    let stayer = &mut party.guests[0];
    let waited = stayer["frame"].as_u64().unwrap() - frame_of_leaving;
    assert!(waited < FRAMES_BEFORE_TIMEOUT, "the server was not told");
    assert_at(vector(&stayer.pistol()["pos"]), vector(&leaver["player"]["pos"]), 0.2);
    stayer.take_pistol();
    stayer.shoot_at(TORSO);
    party.until("the shot has hit", |all| count(&all[0].events, "hit") == 1);
}

#[test]
fn a_fifth_player_is_told_that_the_game_is_full_until_someone_leaves() {
    let mut party = Party::of(4, &[]);
    assert_fails_plainly(&["drive", "--join", &party.invite], &["the game is full"]);
    party.guests.remove(1).process.finish();
    party.until("they have gone", |all| all[0].list("players").len() == 2);
    party.join();
    assert_near(vector(&party.guests[3]["player"]["pos"]).x, 0.9, 0.01);
}

#[test]
fn a_player_with_different_tuning_is_told_so_and_other_line_ends_do_not_count() {
    const PISTOL_FILE: &str = "guns/pistol.ron";
    let party = Party::of(0, &[]);
    let stronger = assets_with(PISTOL_FILE, edited(PISTOL_FILE, &[("damage", "HitPoints(99.0)")]));
    let join = ["drive", "--join", &party.invite, "--assets"];
    assert_fails_plainly(&[&join[..], &[text(stronger.path())]].concat(), &["different guns"]);

    let from_windows = built_in().text(PISTOL_FILE).unwrap().replace('\n', "\r\n");
    let same = assets_with(PISTOL_FILE, from_windows);
    assert!(run(&[&join[..], &[text(same.path())]].concat()).status.success());
}

#[cfg(unix)]
#[test]
fn a_server_that_is_told_to_stop_exits_cleanly_and_its_players_are_told() {
    let mut party = Party::of(1, &[]);
    assert!(party.server.terminate().success());
    let guest = &mut party.guests[0].process;
    guest.write(format!("{}\n", json!({"frames": FRAMES_BEFORE_TIMEOUT})));
    assert_eq!(guest.read_line(), None);
    assert_eq!(guest.finish().code(), Some(1));
}
