//! Fists, gun butts and the key that stands in for them.

use super::*;
use crate::flat::keyboard::{Keyboard, level_with};

/// The damage of each hit, which must have been a blow.
fn blows(player: &mut Player) -> Vec<f32> {
    let hits = player.take("hit");
    assert!(hits.iter().all(|hit| hit["cause"] == "blow"), "{hits:?}");
    hits.iter().map(|hit| number(&hit["damage"])).collect()
}

fn face_to_face(metres: f32) -> Player {
    let mut player = Player::from_start(open_floor().editing(PATROL, &[TOUGH]), Player::HZ);
    player.post_blind(ahead(metres), FACING);
    player
}

#[test]
fn a_swung_fist_hurts_once_and_by_its_speed() {
    let [push, jab, swing] = [1.0, 3.0, 6.0].map(|speed| {
        let mut player = face_to_face(0.7);
        player.punch(head_of(0)(&player.now), speed);
        blows(&mut player)
    });
    assert_eq!((push.len(), jab.len(), swing.len()), (0, 1, 1));
    assert!(swing[0] > 1.5 * jab[0]);
}

#[test]
fn neither_an_open_hand_nor_a_fist_carried_at_a_sprint_is_a_blow() {
    let mut player = face_to_face(0.7);
    player.swing_at(head_of(0)(&player.now), 5.0);
    assert!(blows(&mut player).is_empty());

    let mut player = face_to_face(8.0);
    player.controls.hands.right.grip = 1.0;
    player.hold(Action::Sprint);
    player.walk_to(ahead(10.0));
    assert!(blows(&mut player).is_empty());
}

#[test]
fn a_gun_hits_harder_than_a_fist() {
    let mut player = face_to_face(0.8);
    player.punch(head_of(0)(&player.now), 5.0);
    let mut shooter = with_tough_guard(0.8, FACING);
    let head = head_of(0)(&shooter.now);
    shooter.swing_at(head - Vec3::Y * 0.05, 5.0);
    assert_near(blows(&mut shooter)[0] / blows(&mut player)[0], 1.3, 0.01);
}

#[test]
fn the_strike_button_hits_what_is_within_reach_and_says_why_when_it_cannot() {
    let mut player = face_to_face(1.2);
    player.tap(Action::Strike);
    assert_eq!(blows(&mut player).len(), 1);
    player.tap(Action::Strike);
    assert_eq!(causes(&player.take_events(), "refused"), ["recovering"]);

    let (far, mut walled) = (face_to_face(2.5), face_to_face(1.3));
    walled.add_wall(0.6, 4.0);
    for mut player in [far, walled] {
        player.tap(Action::Strike);
        let events = player.take_events();
        assert_eq!(
            (count(&events, "hit"), causes(&events, "refused")),
            (0, vec!["nothing_in_reach"])
        );
    }
}

#[test]
fn the_key_and_the_middle_button_strike_once_and_harder_with_a_gun() {
    let [fist, gun] = [false, true].map(|is_armed| {
        let mut keyboard = Keyboard::new(level_with(&["pistol"]), Player::HZ);
        if is_armed {
            keyboard.pick_up("pistol");
        }
        keyboard.post_blind(ahead(1.2), FACING);
        if is_armed {
            keyboard.mouse().press(MouseButton::Middle);
        } else {
            keyboard.strike(KeyCode::KeyT);
        }
        keyboard.run(1.0);
        assert_eq!(keyboard.held().is_some(), is_armed);
        blows(&mut keyboard)
    });
    assert_eq!((fist.len(), gun.len()), (1, 1));
    assert!(gun[0] > fist[0]);
}

#[test]
fn a_fighting_guard_parries_backs_away_and_shoots_whoever_keeps_punching_it() {
    let mut player = tough_player(open_floor());
    player.post("patrol", ahead(0.5), FACING);
    player.run_until(2.0, is(Alert::Fighting));
    for _ in 0..3 {
        player.tap(Action::Strike);
        player.run(0.5);
    }
    let events = player.take_events();
    assert_eq!(of_type(&events, "hit").filter(|hit| hit["cause"] == "blow").count(), 3);
    assert!(count(&events, "guard_shot") > 0 && player.guard().state == Alert::Fighting);
    assert!(player.guard().pos.distance(player.feet()) > 0.75);
}
