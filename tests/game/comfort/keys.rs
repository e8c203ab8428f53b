//! The flat screen's own settings.

use bevy::input::mouse::AccumulatedMouseMotion;
use parapet_core::settings::Key;
use parapet_flat::Bindings;

use super::*;
use crate::{flat::keyboard::Keyboard, staging::floor_with};

fn keyboard_with(change: impl FnOnce(&mut Settings)) -> Keyboard {
    let mut keyboard = Keyboard::new(floor_with("", ""), Player::HZ);
    keyboard.set(change);
    keyboard.run(0.1);
    keyboard
}

#[test]
fn the_mouse_turns_the_view_by_its_speed_and_the_way_up_that_is_set() {
    for (speed, is_inverted, rise) in [(0.05, false, 5.0), (0.2, false, 20.0), (0.2, true, -20.0)] {
        let mut keyboard =
            keyboard_with(|it| (it.mouse_sensitivity, it.invert_look) = (speed, is_inverted));
        keyboard.game.world_mut().resource_mut::<AccumulatedMouseMotion>().delta.y = -100.0;
        keyboard.step();
        assert_near(keyboard.now.player.head.forward().y.asin().to_degrees(), rise, 0.01);
    }
}

#[test]
fn camera_motion_scales_the_sway_of_steps() {
    let [none, half, whole] = [0.0, 0.5, 1.0].map(|amount| {
        let mut keyboard = keyboard_with(|it| it.camera_motion = amount);
        keyboard.keys().press(KeyCode::KeyW);
        largest(keyboard.snapshots_for(2.0).iter().map(|now| now.player.sway.pos.length()))
    });
    assert!(none == 0.0 && whole > 0.005);
    assert_near(half / whole, 0.5, 0.01);
}

#[test]
fn a_toggled_sprint_lasts_until_the_player_stops() {
    for is_toggled in [false, true] {
        let mut keyboard = keyboard_with(|it| it.toggle_sprint = is_toggled);
        keyboard.keys().press(KeyCode::KeyW);
        keyboard.strike(KeyCode::ShiftLeft);
        keyboard.run(2.0);
        assert_eq!(keyboard.now.player.vel.length() > 6.0, is_toggled);
        keyboard.keys().release(KeyCode::KeyW);
        keyboard.run(1.5);
        keyboard.keys().press(KeyCode::KeyW);
        keyboard.run(2.0);
        assert!(keyboard.now.player.vel.length() < 4.0);
    }
}

#[test]
fn a_key_that_is_moved_onto_another_changes_places_with_it() {
    let mut keyboard = keyboard_with(|_| ());
    let bindings = keyboard.game.world_mut().resource::<Bindings>();
    let in_use: Vec<_> = bindings.usual().map(|(key, _)| key).collect();
    let [space, dash] = [KeyCode::Space, KeyCode::KeyV];
    keyboard.set(|it| it.keys = it.keys.rebound(Key::Key(space), Key::Key(dash), in_use));
    keyboard.step();
    for (key, does, not) in [(space, "dash", "jump"), (dash, "jump", "dash")] {
        keyboard.strike(key);
        keyboard.run(2.0);
        let events = keyboard.take_events();
        assert_eq!((count(&events, does), count(&events, not)), (1, 0));
    }
}
