//! The one key that reloads, by moving the hands through the mechanism.

use bevy::prelude::*;
use parapet_core::{GameCommand, Side, Socket};

use super::keyboard::{Keyboard, level_with};
use crate::{guns::GUNS, harness::*, measure::*, staging::Editing};

/// Small, so that it is soon empty.
const MAGAZINE: u32 = 2;
const LONGEST_RELOAD: f32 = 2.5;

fn armed(gun: &str, hz: f64, is_left_handed: bool) -> Keyboard {
    println!("{gun}");
    let fields = [("magazine_size", &*MAGAZINE.to_string()), ("fire_modes", "[single]")];
    let start = level_with(&[gun]).editing(&format!("guns/{gun}.ron"), &fields);
    let mut keyboard = Keyboard::new(start, hz);
    keyboard.set(|settings| settings.left_handed = is_left_handed);
    keyboard.pick_up(gun);
    keyboard
}

fn fire_until(keyboard: &mut Keyboard, rounds: u32) {
    for _ in rounds..keyboard.state().counter.rounds {
        keyboard.click();
        keyboard.run(0.34);
    }
    assert_eq!(keyboard.state().counter.rounds, rounds);
}

/// Reloads with a part-used magazine and then an empty one. `meanwhile` runs each frame.
fn assert_reloads(keyboard: &mut Keyboard, meanwhile: impl Fn(&mut Keyboard)) {
    for (left, loaded, racks) in [(MAGAZINE, MAGAZINE + 1, 0), (0, MAGAZINE, 1)] {
        fire_until(keyboard, left);
        let all = keyboard.now.all_rounds();
        keyboard.take_events();
        keyboard.strike(KeyCode::KeyR);
        let is_done = |keyboard: &Keyboard| {
            let sockets = Side::BOTH.map(|side| keyboard.now.hand(side).socket);
            keyboard.state().counter.rounds == loaded && sockets.contains(&Some(Socket::Foregrip))
        };
        for _ in 0..keyboard.frames_in(LONGEST_RELOAD) {
            if !is_done(keyboard) {
                meanwhile(keyboard);
            }
        }
        let events = keyboard.take_events();
        let kinds: Vec<_> = events.iter().map(|event| event["type"].as_str().unwrap()).collect();
        assert!(is_done(keyboard) && keyboard.state().chambered, "from {left} rounds: {kinds:?}");
        assert_eq!(causes(&events, "refused"), [""; 0]);
        assert_eq!((count(&events, "magazine_seat"), count(&events, "handle_pull")), (1, racks));
        assert_eq!(keyboard.now.all_rounds(), all);
        // Only an empty magazine is left on the floor.
        assert!(keyboard.now.items.iter().all(|item| item.gun.is_some() || item.rounds == 0));
    }
}

fn assert_each_gun_reloads(hz: f64, prepare: impl Fn(&mut Keyboard)) {
    for gun in GUNS {
        let mut keyboard = armed(gun, hz, false);
        prepare(&mut keyboard);
        assert_reloads(&mut keyboard, |keyboard| keyboard.step());
    }
}

#[test]
fn one_key_reloads_each_gun_at_30_frames_a_second() {
    assert_each_gun_reloads(30.0, |_| ());
}

#[test]
fn one_key_reloads_each_gun_at_144_frames_a_second() {
    assert_each_gun_reloads(144.0, |_| ());
}

#[test]
fn one_key_reloads_each_gun_at_a_sprint() {
    assert_each_gun_reloads(60.0, |keyboard| {
        keyboard.keys().press(KeyCode::KeyW);
        keyboard.keys().press(KeyCode::ShiftLeft);
    });
}

#[test]
fn one_key_reloads_each_gun_looking_straight_up_or_down() {
    for degrees in [90.0, -90.0] {
        assert_each_gun_reloads(45.0, |keyboard| keyboard.turn(Vec2::Y * degrees));
    }
}

#[test]
fn one_key_reloads_each_gun_crouched_and_aiming() {
    assert_each_gun_reloads(45.0, |keyboard| {
        keyboard.keys().press(KeyCode::KeyC);
        keyboard.mouse().press(MouseButton::Right);
    });
}

#[test]
fn one_key_reloads_each_gun_in_cover_against_a_wall() {
    assert_each_gun_reloads(45.0, |keyboard| {
        let (pos, size) = (Vec3::NEG_Z * 0.8, Vec3::new(9.0, 9.0, 1.0));
        keyboard.command(GameCommand::Block { pos, size });
    });
}

#[test]
fn one_key_reloads_each_gun_left_handed() {
    for gun in GUNS {
        let mut keyboard = armed(gun, 60.0, true);
        assert_eq!(keyboard.now.player.left.socket, Some(Socket::Grip));
        assert_reloads(&mut keyboard, |keyboard| keyboard.step());
    }
}

#[test]
fn one_key_reloads_each_gun_while_the_view_swings_about() {
    for gun in GUNS {
        assert_reloads(&mut armed(gun, 30.0, false), |keyboard| {
            let nod = if keyboard.now.frame % 12 < 6 { 12.0 } else { -12.0 };
            keyboard.turn(Vec2::new(20.0, nod));
        });
    }
}

#[test]
fn a_gun_that_is_fired_in_the_middle_of_a_reload_ends_up_charged() {
    let mut keyboard = Keyboard::with_gun("smg");
    keyboard.mouse().press(MouseButton::Left);
    keyboard.run(0.2);
    keyboard.strike(KeyCode::KeyR);
    keyboard.run(LONGEST_RELOAD);
    assert_eq!((keyboard.state().chambered, keyboard.state().counter.rounds), (true, 30));
}

#[test]
fn with_nothing_to_gain_the_key_says_why_and_keeps_the_magazine() {
    let start = level_with(&["pistol"]).editing("guns/pistol.ron", &[("reserve", "0")]);
    let mut keyboard = Keyboard::new(start, Player::HZ);
    keyboard.pick_up("pistol");
    keyboard.strike(KeyCode::KeyR);
    keyboard.click();
    keyboard.strike(KeyCode::KeyR);
    keyboard.run(1.0);
    assert_eq!(causes(&keyboard.take_events(), "refused"), ["already_loaded", "pouch_empty"]);
    assert_eq!(keyboard.state().counter.rounds, 15);
}

#[test]
fn a_key_that_waits_for_a_reload_is_forgotten_in_the_next_level() {
    let mut keyboard = armed("rifle", 90.0, false);
    fire_until(&mut keyboard, 0);
    keyboard.strike(KeyCode::KeyR);
    keyboard.strike(KeyCode::Digit4);
    keyboard.command(GameCommand::Travel("gym".into()));
    keyboard.run(3.0);
    assert_eq!((&*keyboard.now.level, keyboard.held_kind()), ("gym", None));
    keyboard.strike(KeyCode::Digit4);
    keyboard.run(1.0);
    assert_eq!(keyboard.held_kind(), Some("rifle"));
}
