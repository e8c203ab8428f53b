//! The same tools, by keys and a mouse.

use super::*;
use crate::flat::keyboard::Keyboard;

fn at_keys(blocks: &str, fields: &[&str]) -> Keyboard {
    Keyboard::new(floor_with(blocks, &fields.concat()), Player::HZ)
}

fn with_gadget(gadget: &str, blocks: &str, fields: &[&str]) -> Keyboard {
    let thing = format!(r#"things: [("{gadget}", (at: Xyz(0.0, 0.0, -1.0)))],"#);
    let mut keyboard = at_keys(blocks, &[fields, &[&thing]].concat());
    keyboard.pick_up(gadget);
    keyboard
}

#[test]
fn one_key_turns_the_cloak_on_and_off() {
    let mut keyboard = at_keys("", &[]);
    for wanted in [1.0, 0.0] {
        keyboard.strike(KeyCode::Digit5);
        keyboard.run(1.0);
        assert_eq!(keyboard.now.player.cloak, wanted);
    }
}

#[test]
fn the_dart_gun_is_fired_and_reloaded() {
    let gun = r#"guns: [("dart_gun", (at: Xyz(0.0, 0.03, -1.5), roll: Degrees(90.0)))],"#;
    let mut keyboard = at_keys("", &[gun, &guards(&[("patrol", ahead(8.0), BACK_TURNED)])]);
    keyboard.pick_up("dart_gun");
    keyboard.look_along(chest_of(0)(&keyboard.now) - keyboard.now.player.head.pos);
    keyboard.run(0.5);
    let rounds = keyboard.held().unwrap().rounds;
    keyboard.click();
    keyboard.run_until(2.0, is(Alert::Unconscious));
    keyboard.strike(KeyCode::KeyR);
    keyboard.run(4.0);
    assert!(keyboard.held().unwrap().rounds >= rounds && keyboard.state().chambered);
}

#[test]
fn a_noise_maker_is_holstered_drawn_and_thrown() {
    let mut keyboard = with_gadget("noise_maker", "", &[]);
    for is_held in [false, true] {
        keyboard.strike(KeyCode::Digit2);
        keyboard.run(1.5);
        assert_eq!(Side::BOTH.iter().any(|&side| keyboard.holds(side, "noise_maker")), is_held);
    }
    assert!(keyboard.take("gadget_arm").is_empty());
    keyboard.strike(KeyCode::KeyH);
    keyboard.run(4.0);
    assert!(vector(&keyboard.take("noise_maker")[0]["pos"]).z < -4.0);
}

#[test]
fn a_pulse_goes_off_where_it_is_thrown() {
    let mut keyboard = with_gadget("pulse", ROOF, &[NIGHT, LAMP]);
    keyboard.look_along(vec3(0.0, -1.0, -2.0));
    keyboard.strike(KeyCode::KeyH);
    keyboard.run_until(3.0, |now| !device(now, "lamp").on);
}

#[test]
fn a_lever_puts_out_the_lights() {
    let mut keyboard = at_keys(ROOF, &[NIGHT, LAMP, &lever_for("lighting")]);
    keyboard.look_along(keyboard.mechanism("lever").handles[0] - keyboard.now.player.head.pos);
    keyboard.run(0.1);
    keyboard.strike(KeyCode::KeyE);
    keyboard.run_until(4.0, |now| now.player.light == 0.0);
}
