//! The moves by mouse and keyboard, with a gun in the hands.

use super::*;
use crate::flat::keyboard::Keyboard;

fn high_up_with_rifle() -> Keyboard {
    let mut keyboard = Keyboard::with_gun("rifle");
    keyboard.launch(Vec3::Y * 100.0, Vec3::NEG_Z * 15.0);
    keyboard.step();
    keyboard
}

#[test]
fn the_glider_goes_where_the_mouse_looks() {
    let mut keyboard = high_up_with_rifle();
    keyboard.keys().press(KeyCode::KeyW);
    keyboard.step();
    keyboard.keys().press(KeyCode::KeyF);
    keyboard.run(0.2);
    keyboard.turn(Vec2::new(80.0, -20.0));
    keyboard.run(2.5);
    assert!(keyboard.nose().angle_between(keyboard.now.player.head.forward()) < 0.03);
    assert!(keyboard.velocity().x > 15.0 && keyboard.held_kind() == Some("rifle"));
    assert!(!keyboard.has_had("refused"));
}

#[test]
fn the_jump_key_reels_on_a_rope_and_does_not_jump_when_the_rope_goes() {
    let mut keyboard = high_up_with_rifle();
    keyboard.command(GameCommand::Node(Vec3::new(0.0, 115.0, -20.0)));
    keyboard.keys().press(KeyCode::KeyQ);
    keyboard.run(0.1);
    let length = keyboard.now.player.rope.unwrap().length;
    keyboard.keys().press(KeyCode::Space);
    keyboard.run(1.0);
    assert!(keyboard.now.player.rope.unwrap().length < length - 6.0);
    keyboard.keys().release(KeyCode::KeyQ);
    keyboard.run(0.3);
    assert!(keyboard.mode() == Mode::Air && !keyboard.has_had("refused"));
}

#[test]
fn the_other_moves_each_have_a_key() {
    let mut keyboard = high_up_with_rifle();
    keyboard.keys().press(KeyCode::Space);
    keyboard.run(0.1);
    assert_eq!(keyboard.mode(), Mode::Hover);
    keyboard.strike(KeyCode::KeyV);
    keyboard.strike(KeyCode::KeyX);
    assert!(keyboard.has_had("dash") && keyboard.now.player.mass == Mass::Light);
}
