//! Plays an autopilot's controls on the mouse and keyboard, so that they take the flat screen's path.

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use parapet_autopilot::geometry::{slope, yaw_of};
use parapet_core::{Action, Controls, Frame, Settings, math::shortest_turn};
use parapet_flat::MouseLook;

use crate::harness::Player;

pub fn plugin(app: &mut App) {
    app.add_plugins(parapet_flat::plugin)
        .init_resource::<ButtonInput<KeyCode>>()
        .init_resource::<ButtonInput<MouseButton>>()
        .init_resource::<AccumulatedMouseMotion>();
    app.world_mut().resource_mut::<MouseLook>().has_mouse = true;
}

/// The right grip picks up, and the left one raises the sights.
pub fn run_frame(player: &mut Player, wanted: Controls) {
    let world = player.game.world_mut();
    let (from, to) = (world.resource::<Frame>().controls.head.forward(), wanted.head.forward());
    let turn =
        Vec2::new(shortest_turn(yaw_of(to.xz()), yaw_of(from.xz())), slope(from) - slope(to));
    let counts = turn.map(f32::to_degrees) / Settings::default().mouse_sensitivity;
    world.resource_mut::<AccumulatedMouseMotion>().delta = counts;
    let keys = [
        (KeyCode::KeyW, wanted.movement.y > 0.5),
        (KeyCode::KeyC, wanted.held.contains(&Action::Crouch)),
        (KeyCode::KeyR, wanted.held.contains(&Action::EjectRight)),
        (KeyCode::KeyE, wanted.hands.right.grip > 0.5),
    ];
    let buttons = [
        (MouseButton::Left, wanted.hands.right.trigger > 0.5),
        (MouseButton::Right, wanted.hands.left.grip > 0.5),
    ];
    set(&mut world.resource_mut(), &keys);
    set(&mut world.resource_mut(), &buttons);
    player.run_frame(Controls::default());
}

/// As the window's input plugin would.
fn set<T: Copy + Eq + std::hash::Hash + Send + Sync>(
    input: &mut ButtonInput<T>,
    states: &[(T, bool)],
) {
    input.clear();
    for &(button, is_down) in states {
        if is_down { input.press(button) } else { input.release(button) }
    }
}
