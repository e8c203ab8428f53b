//! A mission at a flat screen.

use super::*;
use crate::flat::keyboard::Keyboard;

#[test]
fn at_a_keyboard_the_off_hand_takes_the_core_keeps_it_at_a_console_and_puts_it_down_for_a_reload() {
    let work = "Work(consoles: [(at: Xyz(1.0, 0.0, -0.8))], takes: Seconds(1.0))";
    let gun = r#"guns: [("rifle", (at: Xyz(-1.0, 0.03, -1.0), roll: Degrees(90.0)))],"#;
    let mut keyboard = Keyboard::new(
        floor_with(
            "",
            &(mission_text(&["Take((at: Xyz(0.0, 0.0, -2.0)))", work, DELIVER], "") + gun),
        ),
        90.0,
    );
    keyboard.pick_up("rifle");
    keyboard.look_along(Vec3::new(0.0, -0.6, -2.0));
    keyboard.move_to(Vec3::NEG_X);
    keyboard.pick_up("core");
    let core = Some(keyboard.core().id);
    assert_eq!((keyboard.now.player.left.holding, keyboard.held_kind()), (core, Some("rifle")));

    keyboard.move_to(Vec3::X);
    keyboard.keys().press(KeyCode::KeyE);
    keyboard.run(2.0);
    keyboard.keys().release(KeyCode::KeyE);
    keyboard.click();
    keyboard.strike(KeyCode::KeyR);
    keyboard.run(1.0);
    assert_eq!(keyboard.mission().number, 3);
    assert!(causes(&keyboard.take_events(), "refused").contains(&"hand_full"));
    for key in [KeyCode::Digit3, KeyCode::Digit3] {
        keyboard.strike(key);
        keyboard.run(1.0);
    }
    assert_eq!((keyboard.now.player.left.holding, keyboard.held_kind()), (core, Some("rifle")));

    keyboard.strike(KeyCode::KeyG);
    keyboard.run(1.5);
    assert!(keyboard.now.player.left.holding != core && keyboard.held_kind() == Some("rifle"));
}
