//! Players coming and going.

use std::net::UdpSocket;

use bevy::prelude::*;
use parapet_core::{Pose, Side};
use parapet_net::Invite;
use serde_json::json;

use super::party::*;
use crate::{
    harness::count,
    measure::*,
    process::{assert_fails_plainly, run},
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

pub fn holster_pistol(guest: &mut Guest) {
    guest.put(Side::Right, Pose::at(vector(&guest["player"]["holsters"][0])));
    guest.send(json!({"frames": 6}));
    guest.send(json!({"right": {"grip": 0}, "frames": 6}));
}

#[test]
fn a_player_who_comes_back_has_their_holstered_gun_and_their_pouch() {
    let mut party = Party::of(1, &[]);
    party.join_as("Zoë");
    let zoe = &mut party.guests[1];
    zoe.take_pistol();
    zoe.shoot_at(TORSO);
    zoe.put(Side::Left, Pose::at(vector(&zoe["player"]["pouch"])));
    zoe.send(json!({"left": {"grip": 1}, "frames": 6}));
    zoe.put(Side::Left, Pose::at(PISTOL + Vec3::X));
    holster_pistol(zoe);
    let (gun, pouch) = (zoe.pistol().clone(), zoe["player"]["reserve"].clone());
    assert_ne!(pouch, party.guests[0]["player"]["reserve"]);
    party.until("the gun is seen on her hip", |all| {
        vector(&all[0].pistol()["pos"]).distance(vector(&gun["pos"])) < 0.03
            && all[0].list("items").len() == 2
    });
    assert_eq!(party.guests[0]["players"][0]["name"], "Zoë");

    party.guests.pop().unwrap().process.finish();
    party.until("only the magazine that she held is left", |all| {
        all[0].list("items").len() == 1 && vector(&all[0]["items"][0]["pos"]).y < 0.1
    });
    assert!(party.guests[0].was_told("Zoë has left"));
    party.join_as("Stranger");
    assert_eq!(party.guests[1].list("items").len(), 1);

    party.join_as("Zoë");
    party.until("everyone sees it on her hip again", |all| {
        let hip = vector(&all[2]["player"]["holsters"][0]);
        all.iter().all(|it| {
            it.list("items").len() == 2 && vector(&it.pistol()["pos"]).distance(hip) < 0.03
        })
    });
    let zoe = &mut party.guests[2];
    assert_eq!((&zoe.pistol()["counter"], &zoe["player"]["reserve"]), (&gun["counter"], &pouch));
    zoe.take_pistol();
    zoe.shoot_at(TORSO);
    party.until("her second shot has hit", |all| count(&all[0].events, "hit") == 2);
}

#[test]
fn a_player_whose_game_was_killed_need_not_wait_for_their_old_self_to_time_out() {
    let mut party = Party::of(3, &[]);
    party.join_as("Ada");
    party.guests[3].take_pistol();
    holster_pistol(&mut party.guests[3]);
    party.until("the others see her hand empty", |all| {
        vector(&all[0].pistol()["pos"]).x > 2.0
            && all[0].view_of(&all[3])["right"]["holding"].is_null()
    });
    party.guests.pop().unwrap().process.kill();
    party.join_as("Ada");
    let ada = &party.guests[3];
    assert_at(vector(&ada.pistol()["pos"]), vector(&ada["player"]["holsters"][0]), 0.5);
}

#[test]
fn a_late_player_sees_that_a_partner_is_down() {
    let mut party = Party::with_second_down();
    party.join();
    party.until("the third knows", |all| all[2].view_of(&all[1])["health"] == 0.0);
}

fn invite_of(party: &Party) -> Invite {
    party.invite.parse().unwrap()
}

#[test]
fn another_games_invite_is_told_apart_from_a_host_that_does_not_answer() {
    let (party, other) = (Party::of(0, &[]), Party::of(0, &[]));
    let mut invite = invite_of(&other);
    invite.addresses = invite_of(&party).addresses;
    assert_fails_plainly(
        &["drive", "--join", &invite.to_string()],
        &["invite is not for the game"],
    );
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    invite.addresses = vec![silent.local_addr().unwrap()];
    let naming = ["no answer from", &invite.addresses[0].to_string()];
    assert_fails_plainly(&["drive", "--join", &invite.to_string()], &naming);
}

#[test]
fn a_player_of_another_version_is_told_so() {
    let party = Party::of(0, &[]);
    let (mut invite, between) = (invite_of(&party), UdpSocket::bind("127.0.0.1:0").unwrap());
    let server = std::mem::replace(&mut invite.addresses[0], between.local_addr().unwrap());
    // The version follows the five bytes that start a handshake.
    std::thread::spawn(move || {
        let mut packet = [0; 512];
        let (length, player) = between.recv_from(&mut packet).unwrap();
        packet[5] += 1;
        between.send_to(&packet[..length], server).unwrap();
        while let Ok((length, from)) = between.recv_from(&mut packet) {
            if from == server {
                between.send_to(&packet[..length], player).unwrap();
                return;
            }
        }
    });
    assert_fails_plainly(&["drive", "--join", &invite.to_string()], &["different version"]);
}

#[test]
fn an_invite_works_as_mail_and_chat_leave_it() {
    let party = Party::of(0, &[]);
    let (start, end) = party.invite.split_at(20);
    let pasted = format!("  {}\r\n  {} \n", start.to_uppercase(), end);
    assert!(run(&["drive", "--join", &pasted]).status.success());
}

#[test]
fn a_name_is_kept_to_plain_text_and_a_long_one_is_refused() {
    let mut party = Party::of(1, &[]);
    party.join_as(" \u{1b}[2J Ada\n\u{202e}");
    assert_eq!(party.guests[0]["players"][0]["name"], "[2J Ada");
    assert_fails_plainly(&["drive", "--name", &"x".repeat(21)], &["at most 20 letters"]);
}

#[test]
fn an_invite_is_found_among_the_words_of_a_message() {
    let party = Party::of(0, &[]);
    let (start, end) = party.invite.split_at(30);
    let message = format!("come and play: \"{start}\r\n{end}\" see you there");
    for text in [message, format!("{start} {end} soon")] {
        assert_eq!(text.parse::<parapet_net::Invite>().unwrap().to_string(), party.invite);
    }
}

#[test]
fn a_newcomer_sees_a_partner_whose_game_has_stalled() {
    let mut party = Party::of(1, &[]);
    party.all_send(json!({"frames": 5}));
    let mut newcomer = [Guest::start(&["--join", &party.invite])];
    until(&mut newcomer, "the partner is drawn", |all| all[0].list("players").len() == 1);
}
