//! A server knows a player by their key, and keeps their gear from level to level.

use serde_json::json;
use tempfile::TempDir;

use super::{joining::holster_pistol, party::*};
use crate::{keeping::folder_with, measure::*, process::text, staging::level_text};

/// Each user's key is kept beside their settings.
fn user() -> TempDir {
    folder_with([("settings.ron", "()")])
}

fn join_as_ada(party: &mut Party, user: &TempDir) {
    party.join_with(&["--name", "Ada", "--settings", text(&user.path().join("settings.ron"))]);
}

fn has_pistol_on_hip(guest: &Guest) -> bool {
    let hip = vector(&guest["player"]["holsters"][0]);
    guest
        .list("items")
        .iter()
        .any(|it| it["kind"] == "pistol" && vector(&it["pos"]).distance(hip) < 0.3)
}

fn with_armed_ada(ada: &TempDir, options: &[&str], is_holstered: bool) -> Party {
    let mut party = Party::of(1, options);
    join_as_ada(&mut party, ada);
    party.guests[1].take_pistol();
    if is_holstered {
        holster_pistol(&mut party.guests[1]);
    }
    party.until("the other sees where it is", |all| {
        agree_on_items(all) && all[0].view_of(&all[1])["right"]["holding"].is_null() == is_holstered
    });
    party
}

#[test]
fn a_namesake_does_not_get_a_leavers_gear() {
    let (ada, namesake) = (user(), user());
    let mut party = with_armed_ada(&ada, &[], true);
    party.guests.pop().unwrap().process.finish();
    party.until("she has gone", |all| all[0].list("items").is_empty());
    join_as_ada(&mut party, &namesake);
    assert!(party.guests[1].list("items").is_empty());
    join_as_ada(&mut party, &ada);
    party.until("it is hers again", |all| has_pistol_on_hip(&all[2]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_namesake_does_not_evict_a_player_whose_link_has_gone_quiet() {
    let (ada, namesake) = (user(), user());
    let mut party = with_armed_ada(&ada, &[], true);
    let settings = namesake.path().join("settings.ron");
    party.guests[1].process.signal("STOP");
    let mut newcomer =
        Guest::start(&["--join", &party.invite, "--name", "Ada", "--settings", text(&settings)]);
    newcomer.send(json!({"frames": 75}));
    party.guests[1].process.signal("CONT");
    party.guests.push(newcomer);
    party.all_send(json!({"frames": 30}));
    assert!(party.guests[1]["co_op"] == true && has_pistol_on_hip(&party.guests[1]));
    party.until("there are three", |all| all.iter().all(|it| it.list("players").len() == 2));
}

#[test]
fn two_copies_of_one_users_game_play_side_by_side_and_the_last_to_leave_loses_the_other_nothing() {
    let ada = user();
    let mut party = with_armed_ada(&ada, &[], true);
    join_as_ada(&mut party, &ada);
    assert!(has_pistol_on_hip(&party.guests[1]) && !has_pistol_on_hip(&party.guests[2]));
    for left in [1, 0] {
        party.guests.remove(1).process.finish();
        party.until("one has gone", |all| all[0].list("players").len() == left);
    }
    join_as_ada(&mut party, &ada);
    party.until("it is hers again", |all| has_pistol_on_hip(&all[1]));
}

#[test]
fn a_leavers_gun_survives_two_changes_of_level_whether_it_was_holstered_or_held() {
    let levels = ["hideout", "next"].map(|name| format!("levels/{name}.ron"));
    let hideout = level_text(r#"doors: [("next", (at: Xyz(0.0, 0.0, -3.0)))],"#);
    let assets = folder_with([(&levels[0], &hideout), (&levels[1], &level_text(""))]);
    for (is_holstered, leaves_twice) in [(true, false), (false, false), (false, true)] {
        let ada = user();
        let mut party = with_armed_ada(&ada, &["--assets", text(assets.path())], is_holstered);
        party.guests.pop().unwrap().process.finish();
        party.until("she has gone", |all| all[0].list("players").is_empty());
        if leaves_twice {
            join_as_ada(&mut party, &ada);
            party.guests.pop().unwrap().process.finish();
            party.until("she has gone again", |all| all[0].list("players").is_empty());
        }
        party.guests[0].press("Back to the hideout");
        party.until("they are home", |all| all[0]["level"] == "hideout");
        party.all_send(json!({"frames": 15}));
        party.all_send(json!({"move": [0, 1]}));
        party.until("they are through the door", |all| all[0]["level"] == "next");
        party.all_send(json!({"move": [0, 0]}));
        join_as_ada(&mut party, &ada);
        party.until("it is on her hip", |all| {
            has_pistol_on_hip(&all[1]) && all[0].list("items").len() == 1
        });
        let [other, ada] = [0, 1].map(|nth| &party.guests[nth]);
        assert_eq!(ada.pistol()["counter"]["rounds"], 16);
        assert_eq!(ada["player"]["reserve"], other["player"]["reserve"]);
    }
}
