//! Picking up, firing, holstering and dropping by key.

use bevy::prelude::*;
use parapet_core::{GameCommand, Side, Socket};
use parapet_flat::MouseLook;
use parapet_guns::FireMode;

use super::keyboard::{Keyboard, level_with};
use crate::{guns::GUNS, harness::*, measure::*};

#[test]
fn the_gun_that_is_looked_at_is_picked_up_in_both_hands_and_points_ahead() {
    for gun in GUNS {
        let keyboard = Keyboard::with_gun(gun);
        let player = &keyboard.now.player;
        assert_eq!(keyboard.held_kind(), Some(gun));
        assert_eq!(player.left.socket, Some(Socket::Foregrip), "{gun}");
        let barrel = keyboard.held().unwrap().pose.forward();
        assert!(degrees_between(barrel, player.head.forward()) < 3.0, "{gun}");
    }
}

#[test]
fn every_gun_on_the_ranges_bench_is_picked_up_and_the_last_is_holstered() {
    let mut keyboard = Keyboard::new(parapet::Start::new("range", None).unwrap(), Player::HZ);
    for gun in GUNS {
        keyboard.pick_up(gun);
        assert_eq!(keyboard.held_kind(), Some(gun));
    }
    let now = &keyboard.now;
    let is_holstered = |pos: Vec3| now.player.holsters.iter().any(|at| at.distance(pos) < 0.001);
    assert_eq!(now.items.iter().filter(|item| is_holstered(item.pose.pos)).count(), 3);
}

#[test]
fn rounds_leave_from_the_eye_inside_the_cone_that_the_crosshair_shows() {
    let mut keyboard = Keyboard::with_gun("smg");
    keyboard.turn(Vec2::new(40.0, 10.0));
    keyboard.mouse().press(MouseButton::Left);
    let mut shares = Vec::new();
    for _ in 0..keyboard.frames_in(2.2) {
        let cone = keyboard.state().spread;
        keyboard.step();
        let eye = keyboard.now.player.head;
        for shot in of_type(&keyboard.now.events, "shot") {
            assert_at(vector(&shot["from"]), eye.pos, 1e-4);
            shares.push(degrees_between(vector(&shot["dir"]), eye.forward()) / (cone / 2.0));
        }
    }
    assert_eq!(shares.len(), 31);
    assert!((0.7..1.001).contains(&largest(shares)));
}

#[test]
fn aiming_puts_the_reticle_in_the_middle_of_the_screen_and_narrows_the_cone() {
    for gun in GUNS {
        let mut keyboard = Keyboard::with_gun(gun);
        let from_the_hip = keyboard.state().spread;
        keyboard.mouse().press(MouseButton::Right);
        keyboard.run(0.6);
        let eye = keyboard.now.player.head;
        for socket in ["sight", "zero"] {
            let way = keyboard.held().unwrap().sockets[socket].pos - eye.pos;
            assert!(degrees_between(way, eye.forward()) < 0.1, "the {gun}'s {socket}");
        }
        assert!(keyboard.state().spread <= 0.5 * from_the_hip);
    }
}

#[test]
fn a_scope_slows_the_mouse_by_its_magnification() {
    let mut keyboard = Keyboard::with_gun("marksman");
    keyboard.mouse().press(MouseButton::Right);
    keyboard.step();
    keyboard.turn(Vec2::X * 20.0);
    assert_near(degrees_between(keyboard.now.player.head.forward(), Vec3::NEG_Z), 5.0, 0.01);
}

#[test]
fn until_the_mouse_is_captured_it_neither_turns_nor_fires() {
    let mut keyboard = Keyboard::with_gun("pistol");
    let head = keyboard.now.player.head;
    keyboard.game.world_mut().resource_mut::<MouseLook>().has_mouse = false;
    keyboard.turn(Vec2::X * 20.0);
    keyboard.click();
    assert_same_pose(keyboard.now.player.head, head);
    assert_eq!(keyboard.state().counter.rounds, 16);
}

#[test]
fn a_key_changes_the_fire_mode() {
    let mut keyboard = Keyboard::with_gun("rifle");
    keyboard.strike(KeyCode::KeyB);
    assert_eq!(keyboard.state().fire_mode, FireMode::Burst);
}

#[test]
fn the_number_keys_put_a_gun_in_each_holster_and_draw_it_again() {
    use KeyCode::{Digit1, Digit2, Digit3, Digit4};
    let mut keyboard = Keyboard::with_gun("rifle");
    for (slot, key) in [Digit1, Digit2, Digit3, Digit4].into_iter().enumerate() {
        keyboard.strike(key);
        keyboard.run(0.8);
        assert_eq!(keyboard.held_kind(), None);
        assert_at(keyboard.now.items[0].pose.pos, keyboard.now.player.holsters[slot], 0.001);
        keyboard.strike(key);
        keyboard.run(0.8);
        assert_eq!(keyboard.held_kind(), Some("rifle"));
    }
}

#[test]
fn a_number_key_swaps_guns_at_a_sprint_while_the_view_swings() {
    let mut keyboard = Keyboard::new(level_with(&["pistol", "smg"]), 30.0);
    keyboard.pick_up("pistol");
    keyboard.pick_up("smg");
    keyboard.keys().press(KeyCode::KeyW);
    keyboard.keys().press(KeyCode::ShiftLeft);
    for (key, gun) in [(KeyCode::Digit1, "pistol"), (KeyCode::Digit2, "smg")] {
        keyboard.strike(key);
        for frame in 0..keyboard.frames_in(1.2) {
            keyboard.turn(Vec2::new(20.0, if frame % 8 < 4 { -15.0 } else { 15.0 }));
        }
        assert_eq!(keyboard.held_kind(), Some(gun));
    }
    assert_eq!(count(&keyboard.take_events(), "drop"), 0);
}

#[test]
fn a_dropped_gun_falls_to_the_floor_and_can_be_picked_up_again() {
    for gun in GUNS {
        let mut keyboard = Keyboard::with_gun(gun);
        // A flick of the mouse is no throw.
        keyboard.turn(Vec2::X * 10.0);
        keyboard.strike(KeyCode::KeyG);
        keyboard.run(2.0);
        let lying = keyboard.now.items[0].pose.pos;
        assert!(lying.y < 0.2 && lying.length() < 1.5, "the {gun} is at {lying}");
        keyboard.pick_up(gun);
        assert_eq!(keyboard.held_kind(), Some(gun));
    }
}

#[test]
fn a_gun_dropped_while_looking_at_the_feet_is_not_holstered() {
    let mut keyboard = Keyboard::with_gun("rifle");
    keyboard.keys().press(KeyCode::KeyC);
    keyboard.turn(Vec2::NEG_Y * 90.0);
    keyboard.run(0.5);
    keyboard.strike(KeyCode::KeyG);
    keyboard.run(0.5);
    assert_eq!(count(&keyboard.take_events(), "drop"), 1);
}

#[test]
fn a_gun_given_by_command_is_dropped_by_key() {
    let mut keyboard = Keyboard::new(level_with(&[]), Player::HZ);
    keyboard.command(GameCommand::Give { side: Side::Right, gun: "pistol".into() });
    keyboard.run(0.5);
    keyboard.strike(KeyCode::KeyG);
    keyboard.run(0.2);
    assert_eq!((keyboard.held_kind(), keyboard.now.items.len()), (None, 1));
}

#[test]
fn a_magazine_that_is_picked_up_goes_in_the_pouch() {
    const BINDINGS: &str = "bindings/keyboard.ron";
    let mut start = level_with(&["pistol"]);
    let bindings = start.files.text(BINDINGS).unwrap();
    let with_eject = bindings.replace("keys: [", "keys: [(F12, hold(eject_right)),");
    start.files.insert(BINDINGS, with_eject.into_bytes());
    let mut keyboard = Keyboard::new(start, Player::HZ);
    keyboard.pick_up("pistol");
    keyboard.strike(KeyCode::F12);
    keyboard.run(2.0);
    let reserve = keyboard.now.player.reserve.of("pistol");
    keyboard.pick_up("pistol_magazine");
    assert_eq!(keyboard.now.player.reserve.of("pistol"), reserve + 15);
    assert_eq!((keyboard.held_kind(), keyboard.now.items.len()), (Some("pistol"), 1));
}

#[test]
fn a_key_that_cannot_act_says_why() {
    use KeyCode::{Digit1, KeyE, KeyG, KeyR};
    let mut keyboard = Keyboard::new(level_with(&[]), Player::HZ);
    for key in [KeyE, KeyR, KeyG, Digit1] {
        keyboard.strike(key);
    }
    let expected = ["nothing_in_reach", "no_gun_held", "no_gun_held", "holster_empty"];
    assert_eq!(causes(&keyboard.take_events(), "refused"), expected);
}
