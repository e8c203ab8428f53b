//! Makes a press last until the next, for a player who would rather not hold a button.

use bevy::prelude::*;

use crate::{Action, Controls, Device, Heed, HeedStage, Settings};

pub fn plugin(app: &mut App) {
    app.add_systems(Heed, hold_toggles.in_set(HeedStage::Toggles));
}

#[derive(Default)]
struct Toggle {
    is_on: bool,
    was_pressed: bool,
}

fn hold_toggles(
    settings: Res<Settings>,
    mut controls: ResMut<Controls>,
    mut toggles: Local<[Toggle; 2]>,
) {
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
