//! Guards, going down and revival, with a partner.

use bevy::prelude::*;
use parapet::Start;
use parapet_core::{Alert, Pose, Side, guard::Guard};
use serde_json::json;

use super::{
    party::*,
    stepped::{Server, polls},
};
use crate::{
    flat::keyboard::Keyboard,
    harness::{Player, count},
    measure::*,
    staging::{built_in, level_text},
};

/// Two players, and a guard who is some metres ahead.
fn party_with_guard(metres: f32, yaw: f32) -> Party {
    let post = format!("(at: Xyz(0.0, 0.0, {:?}), yaw: Degrees({yaw:?}))", -metres);
    Party::among(&format!(r#"guards: [(kind: "patrol", post: {post})],"#), 2, &[])
}

fn bone(figure: &serde_json::Value, name: &str) -> Vec3 {
    vector(&figure["bones"][name])
}

#[test]
fn both_see_the_same_guard_and_see_it_fall_to_one_players_shot() {
    let mut party = party_with_guard(6.0, 0.0);
    let apart = |all: &[Guest]| {
        bone(&all[0]["guards"][0], "head").distance(bone(&all[1]["guards"][0], "head"))
    };
    party.guests[0].take_pistol();
    party.until("both see it alike", |all| apart(all) < 0.05);
    let head = bone(&party.guests[0]["guards"][0], "head");
    party.guests[0].shoot_at(head + Vec3::Y * 0.08);
    party.until("it lies dead for both, beside its rifle", |all| {
        let is_over = |guest: &Guest| {
            guest["guards"][0]["state"] == "dead"
                && bone(&guest["guards"][0], "head").y < 0.5
                && guest.list("items").iter().any(|item| item["kind"] == "rifle")
        };
        all.iter().all(is_over) && agree_on_items(all)
    });
    assert!(apart(&party.guests) < 0.5);
    assert!(party.guests.iter().all(|guest| count(&guest.events, "killed") == 1));
}

#[test]
fn play_goes_back_to_the_start_only_once_everyone_is_down() {
    let mut party = party_with_guard(4.0, 180.0);
    let down = |all: &[Guest]| all.iter().filter(|it| it["player"]["mode"] == "down").count();
    party.until("one is down", |all| down(all) == 1);
    party.until("both are down", |all| down(all) == 2);
    assert!(party.guests.iter().all(|guest| count(&guest.events, "retry") == 0));
    assert!(party.guests.iter().all(|guest| count(&guest.events, "guard_shot") >= 8));
    party.until("both are up again", |all| {
        all.iter().all(|it| count(&it.events, "retry") == 1 && it["player"]["health"] == 100.0)
    });
}

#[test]
fn a_hand_held_on_a_fallen_partner_revives_them_and_waiting_does_not() {
    let mut party = Party::with_second_down();
    let fell_at = party.guests[1]["time"].as_f64().unwrap();
    party.until("healing would have begun", |all| all[1]["time"].as_f64() > Some(fell_at + 7.0));
    assert_eq!(party.guests[1]["player"]["health"], 0.0);

    let chest = bone(party.guests[0].view_of(&party.guests[1]), "chest");
    party.guests[0].put(Side::Left, Pose::at(chest));
    party.until("both see it under way", |all| {
        let revivals =
            [all[0].view_of(&all[1]), &all[1]["player"]].map(|it| it["revival"].as_f64());
        revivals.iter().all(|share| *share > Some(0.0))
    });
    party.until("they are up", |all| all[1]["player"]["mode"] == "ground");
    assert_eq!(party.guests[1]["player"]["health"], 50.0);
}

#[test]
fn a_player_at_a_keyboard_revives_a_partner_by_holding_the_pick_up_key() {
    let mut party = Party::of(1, &["--friendly-fire"]);
    let start = Start::join(&party.invite.parse().unwrap(), built_in()).unwrap();
    let mut keyboard = Keyboard::new(start, 30.0);
    // The guest's frames take real time, and so keep the keyboard's to it.
    let mut play = |keyboard: &mut Keyboard, is_done: &dyn Fn(&Keyboard) -> bool| {
        for _ in 0..600 {
            party.all_send(json!({}));
            keyboard.step();
            if is_done(keyboard) {
                return;
            }
        }
        panic!("it never came about: {:#?}", keyboard.now);
    };
    let after = |keyboard: &Keyboard, seconds: f64| {
        let end = keyboard.now.time + seconds;
        move |keyboard: &Keyboard| keyboard.now.time > end
    };
    play(&mut keyboard, &|it| !it.now.items.is_empty() && !it.now.players.is_empty());
    let eyes = keyboard.now.player.head.pos;
    keyboard.look_along(PISTOL - eyes);
    keyboard.strike(KeyCode::KeyE);
    play(&mut keyboard, &|it| it.held().is_some());
    let way = keyboard.now.players[0].head.pos - eyes;
    keyboard.look_along(way);
    for _ in 0..2 {
        let wait = after(&keyboard, 1.0);
        play(&mut keyboard, &wait);
        keyboard.click();
    }
    play(&mut keyboard, &|it| it.now.players[0].health == 0.0);

    // From as far off as the key works, which is more than an arm's length.
    keyboard.keys().press(KeyCode::KeyS);
    play(&mut keyboard, &|it| it.now.players[0].pos.distance(it.feet()) > 1.2);
    keyboard.keys().release(KeyCode::KeyS);
    keyboard.keys().press(KeyCode::KeyE);
    play(&mut keyboard, &|it| it.now.players[0].revival > 0.3);
    keyboard.keys().release(KeyCode::KeyE);
    play(&mut keyboard, &|it| it.now.players[0].revival == 0.0);
    assert_eq!(keyboard.now.players[0].health, 0.0);
    keyboard.keys().press(KeyCode::KeyE);
    play(&mut keyboard, &|it| it.now.players[0].health > 0.0);
    assert_eq!(keyboard.held_kind(), Some("pistol"));
}

#[test]
fn a_guard_sees_a_newcomer_only_once_they_have_loaded() {
    let guard =
        r#"guards: [(kind: "patrol", post: (at: Xyz(0.0, 0.0, -5.0), yaw: Degrees(180.0)))],"#;
    let mut server = Server::of(&level_text(guard));
    let mut player = Player::from_start(server.admit(), 30.0);
    for () in polls().take(200) {
        player.game.run(default());
        server.step();
    }
    assert_eq!(server.all::<Guard>()[0].alert, Alert::Calm);
    server.until("it has seen them", |server| {
        player.step();
        server.all::<Guard>()[0].alert == Alert::Fighting
    });
}
