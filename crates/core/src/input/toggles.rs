//! Makes a press last until the next, for a player who would rather not hold a button.

use bevy::prelude::*;

use super::{
    controls::{Action, Controls, Device},
    state::Input,
};
use crate::settings::Settings;

#[derive(Default)]
struct Toggle {
    is_on: bool,
    was_pressed: bool,
}

/// Of crouching and sprinting.
#[derive(Component, Default)]
pub struct Toggles([Toggle; 2]);

pub fn hold_toggles(mut couriers: Query<(&mut Toggles, &Settings, &mut Input)>) {
    for (mut toggles, settings, mut input) in &mut couriers {
        hold(&mut toggles.0, settings, &mut input);
    }
}

fn hold(toggles: &mut [Toggle; 2], settings: &Settings, controls: &mut Controls) {
    let is_held = |action| controls.held.contains(&action);
    let rules = [
        (Action::Crouch, settings.toggle_crouch, is_held(Action::Jump)),
        (
            Action::Sprint,
            settings.toggle_sprint && controls.device == Device::Flat,
            controls.movement == Vec2::ZERO,
        ),
    ];
    for (toggle, (action, is_chosen, is_ended)) in toggles.iter_mut().zip(rules) {
        let is_pressed = controls.held.contains(&action);
        let is_flipped = !std::mem::replace(&mut toggle.was_pressed, is_pressed) && is_pressed;
        toggle.is_on = is_chosen && toggle.is_on != is_flipped && (is_pressed || !is_ended);
        if toggle.is_on {
            controls.held.insert(action);
        } else if is_chosen {
            controls.held.remove(&action);
        }
    }
}
