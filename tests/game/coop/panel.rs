//! The panel, worked by pointing.

use bevy::prelude::*;
use parapet_core::{Action, GameCommand, Pose, Side};
use serde_json::{Value, json};

use super::{party::*, sharing::pointing};
use crate::{
    flat::keyboard::Keyboard,
    harness::{Player, count},
    measure::*,
    process::assert_fails_plainly,
};

impl Guest {
    pub fn button(&self, label: &str) -> Option<&Value> {
        let buttons = self["panel"]["buttons"].as_array()?;
        let starts_so = |button: &&Value| button["label"].as_str().unwrap().starts_with(label);
        buttons.iter().find(|button| button["label"] == label).or(buttons.iter().find(starts_so))
    }

    pub fn reads(&self, words: &str) -> bool {
        self["panel"]["text"].as_str().is_some_and(|text| text.contains(words))
    }

    /// Opens the panel if need be, points the left hand at a button, and pulls the trigger.
    #[track_caller]
    pub fn press(&mut self, label: &str) {
        if self["panel"].is_null() {
            self.send(json!({"held": ["menu"]}));
        }
        self.send(json!({"held": [], "frames": 9}));
        if self.button(label).is_none() && self.button("Play together").is_some() {
            self.press("Play together");
            self.send(json!({"frames": 9}));
        }
        let button =
            self.button(label).unwrap_or_else(|| panic!("no `{label}` on {}", self["panel"]));
        self.press_at(vector(&button["pos"]));
    }

    pub fn point_at(&mut self, point: Vec3) {
        let from = vector(&self["player"]["head"]["pos"]) - Vec3::Y * 0.4;
        self.put(Side::Left, pointing(from, point));
    }

    pub fn press_at(&mut self, point: Vec3) {
        self.point_at(point);
        self.send(json!({"left": {"trigger": 1}}));
        self.send(json!({"left": {"trigger": 0}}));
    }
}

/// A host on the rooftop, and a friend who was on another level and has pasted their invite.
fn host_and_friend() -> [Guest; 2] {
    let host = Guest::start(&["--level", "rooftop", "--bind", "127.0.0.1:0", "--name", "Ada"]);
    let mut both = [host, Guest::start(&["--name", "Ben"])];
    both[0].press("Host a game");
    until(&mut both[..1], "the game has started", |all| all[0]["co_op"] == true);
    both[0].send(json!({"frames": 3}));
    assert!(both[0].button("Copy the invite").is_some(), "{}", both[0]["panel"]);
    both[0].press("Copy the invite");
    let invite = both[0]["clipboard"].clone();
    both[1]
        .send(json!({"clipboard": invite, "head": {"pos": [0.5, 1.6, 0.3], "rot": yawed(90.0)}}));
    both[1].send(json!({"setup": {"eye_height": 1.6, "give": {"right": "rifle"}}}));
    both[1].press("Paste an invite");
    until(&mut both, "each sees the other", |all| {
        all.iter().all(|it| it.list("players").len() == 1) && agree_on_items(all)
    });
    both
}

#[test]
fn a_friend_who_pastes_the_hosts_invite_arrives_at_the_start_of_their_level_behind_a_fade() {
    let [host, friend] = host_and_friend();
    assert!(host.was_told("Ben has joined") && friend["panel"].is_null());
    assert_eq!(friend["targets"], host["targets"]);
    assert!(!friend.list("targets").is_empty() && friend["player"]["right"]["holding"].is_null());
    let head = pose(&friend["player"]["head"]);
    assert_at(head.pos, Vec3::new(0.9, 1.6, 0.0), 0.01);
    assert_at(head.forward(), Vec3::NEG_Z, 0.01);
    assert_near(friend["player"]["eye_height"].as_f64().unwrap() as f32, 1.6, 1e-4);
}

#[test]
fn a_friend_plays_on_while_the_host_draws_no_frames() {
    let [_host, mut friend] = host_and_friend();
    friend.send(json!({"frames": 90}));
    friend.send(json!({"held": ["mark"], "frames": 30}));
    assert!(friend["co_op"] == true && friend.list("markers").len() == 1);
    assert!(!friend.was_told("Nothing is coming"));
}

#[test]
fn a_player_who_leaves_can_rejoin_from_the_list_and_one_who_is_removed_cannot() {
    let mut both = host_and_friend();
    both[1].press("Leave the game");
    until(&mut both, "they have left", |all| {
        all[1]["co_op"] == false && all[0].list("players").is_empty()
    });
    both[1].press("Rejoin: Ada");
    until(&mut both, "they are back", |all| all[0].list("players").len() == 1);

    both[0].press("Partner: Ben");
    both[0].press("Remove them from the game");
    assert!(both[0].reads("replaces the invite"));
    both[0].press("Remove them");
    until(&mut both, "they are out", |all| {
        all[1].was_told("removed you") && all[0].list("players").is_empty()
    });
    both[1].press("Rejoin: Ada");
    until(&mut both, "they are refused", |all| all[1].reads("invite is not for the game"));
    let old = both[0]["clipboard"].as_str().unwrap().to_owned();
    assert_fails_plainly(&["drive", "--join", &old], &["invite is not for the game"]);
    both[0].press("Copy the invite");
    let mut other = Guest::start(&["--join", both[0]["clipboard"].as_str().unwrap()]);
    other.send(json!({}));
}

#[test]
fn a_host_who_ends_the_game_sends_everyone_back_to_solo_play_and_can_host_again() {
    let mut both = host_and_friend();
    both[0].press("End the game");
    both[0].press("End it");
    until(&mut both, "both are alone", |all| all.iter().all(|it| it["co_op"] == false));
    // A notice is reported in the frame after the one that ended the connection.
    both[1].send(json!({}));
    assert!(both[1].was_told("The host has ended the game"));
    assert!(both[0].button("Rejoin").is_none());
    both[0].press("Host a game");
    until(&mut both, "there is a game again", |all| all[0]["co_op"] == true && agree_on_items(all));
}

#[test]
fn a_clipboard_with_no_invite_or_half_of_one_is_explained_on_the_panel() {
    let mut player = Guest::start(&[]);
    for (text, words) in [("hello", "no invite on the clipboard"), ("parapet1-abc", "cut short")] {
        player.send(json!({"clipboard": text}));
        player.press("Paste an invite");
        assert!(player.reads(words), "{}", player["panel"]);
    }
}

#[test]
fn a_player_who_is_left_behind_goes_to_a_partner_behind_a_fade_and_one_who_is_near_does_not() {
    let mut party = Party::of(2, &[]);
    party.guests[0].press("Partner");
    party.guests[0].press("Go to them");
    assert_eq!(causes(&party.guests[0].events, "refused"), ["already_near"]);
    party.guests[1].send(json!({"move": [0, 1], "held": ["sprint"], "frames": 75}));
    party.guests[1].send(json!({"move": [0, 0], "held": [], "frames": 30}));
    party.guests[0].press("Partner");
    party.guests[0].press("Go to them");
    party.guests[0].send(json!({}));
    let [me, partner] = [0, 1].map(|nth| &party.guests[nth]["player"]);
    assert!(me["fade"].as_f64() > Some(0.7));
    assert_at(vector(&me["pos"]), vector(&partner["pos"]) + Vec3::Z, 0.05);
}

#[test]
fn a_trigger_that_is_pulled_at_the_panel_fires_nothing_even_once_the_panel_has_closed() {
    // A frame this long is several steps.
    let mut player = Player::at_hz(12.0);
    player.command(GameCommand::Give { side: Side::Right, gun: "smg".into() });
    player.tap(Action::Menu);
    let close = player.now.panel.as_ref().unwrap().buttons.last().unwrap().pos;
    player.controls.hands.right.pose = pointing(Vec3::new(0.2, 1.3, -0.2), close);
    player.controls.hands.right.trigger = 1.0;
    player.run(1.0);
    assert!(player.now.panel.is_none());
    assert_eq!(count(&player.take_events(), "shot"), 0);
    for pull in [0.0, 1.0] {
        player.controls.hands.right.trigger = pull;
        player.step();
    }
    assert!(count(&player.take_events(), "shot") > 0);
}

#[test]
fn a_touch_on_the_wrist_opens_the_panel_only_while_the_player_looks_at_it() {
    let mut player = Player::new();
    player.controls.hands.left.pose =
        Pose::new(Vec3::new(0.0, 1.15, -0.3), yawed(-80.0) * pitched(68.0));
    player.run(0.5);
    let wrist = player.now.player.bones["wrist_l"];
    player.controls.hands.right.pose.pos = wrist + Vec3::Y * 0.06;
    player.run(1.0);
    assert!(player.now.panel.is_none());
    player.controls.head = facing(player.controls.head.pos, wrist);
    player.run(2.0);
    assert!(player.now.panel.is_some());
}

#[test]
fn the_panel_opens_on_this_side_of_a_wall_and_does_not_follow_the_head() {
    let mut player = Player::new();
    player.add_box(Vec3::new(-3.0, 0.0, -0.5), Vec3::new(3.0, 3.0, -1.0));
    player.step();
    player.tap(Action::Menu);
    let button =
        |player: &Player| player.now.panel.as_ref().unwrap().buttons[0].pos - player.feet();
    let before = button(&player);
    assert!(before.z > -0.5 && before.z < -0.2, "{before}");

    player.controls.head.rot = yawed(60.0);
    player.step();
    assert_at(button(&player), before, 0.01);
}

#[test]
fn at_a_keyboard_the_panel_is_worked_by_the_crosshair_and_a_key_marks_what_is_under_it() {
    let mut keyboard = Keyboard::with_gun("pistol");
    keyboard.strike(KeyCode::Tab);
    let way = keyboard.now.panel.as_ref().unwrap().buttons[0].pos - keyboard.now.player.head.pos;
    keyboard.look_along(way);
    assert!(keyboard.now.panel.as_ref().unwrap().buttons[0].pointed_at);
    keyboard.click();
    assert!(keyboard.now.panel.is_none());
    assert_eq!(count(&keyboard.take_events(), "shot"), 0);
    keyboard.strike(KeyCode::KeyZ);
    let eyes = keyboard.now.player.head;
    assert_near(keyboard.now.markers[0].pos.y, 0.0, 0.01);
    assert_near(degrees_between(keyboard.now.markers[0].pos - eyes.pos, eyes.forward()), 0.0, 0.1);
}
