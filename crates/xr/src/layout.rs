//! What each stick and button does. One hand moves, and the other turns and jumps.

use bevy::prelude::*;
use parapet_core::{Action, Controls, Side, Sided, tuning_file, units::Fraction};
use serde::Deserialize;

tuning_file!(StickTuning, "tuning/controllers.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StickTuning {
    dead_zone: Fraction,
    push: Fraction,
    pad_middle: Fraction,
}

/// What the thumb is doing on one controller. An input that it lacks stays at rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controller {
    pub stick: Vec2,
    pub stick_click: bool,
    pub lower: bool,
    pub upper: bool,
    pub stick_pad: Vec2,
    pub stick_pad_click: bool,
    pub button_pad: Vec2,
    pub button_pad_click: bool,
}

impl Controller {
    /// Folds the pads into the stick and buttons that they stand in for.
    fn without_pads(mut self, is_moving_hand: bool, tuning: &StickTuning) -> Self {
        let is_in_middle = self.stick_pad.length() < tuning.pad_middle.0;
        let is_rim_clicked = self.stick_pad_click && !is_in_middle;
        // A resting thumb may steer, but it must not turn the view.
        if is_moving_hand {
            self.stick += self.stick_pad;
            self.stick_click |= is_rim_clicked;
        } else if is_rim_clicked {
            self.stick += self.stick_pad.normalize();
        }
        self.lower |= self.stick_pad_click && is_in_middle;
        self.lower |= self.button_pad_click && self.button_pad.y < 0.0;
        self.upper |= self.button_pad_click && self.button_pad.y >= 0.0;
        self
    }
}

pub struct Layout<'a> {
    pub main_hand: Side,
    /// Which hands are on a gun's grip.
    pub has_gun: Sided<bool>,
    pub tuning: &'a StickTuning,
}

impl Layout<'_> {
    /// Replaces the last frame's sticks and buttons in `controls`.
    pub fn apply(&self, controllers: Sided<Controller>, controls: &mut Controls) {
        let (main, tuning) = (self.main_hand, self.tuning);
        let thumbs = Sided::from_fn(|side| controllers[side].without_pads(side != main, tuning));
        let (turning, moving) = (thumbs[main], thumbs[main.other()]);

        let tilt = (moving.stick.length() - tuning.dead_zone.0)
            / (1.0 - tuning.dead_zone.0).max(f32::EPSILON);
        controls.movement = (moving.stick.normalize_or_zero() * tilt.clamp(0.0, 1.0))
            .clamp(Vec2::NEG_ONE, Vec2::ONE);
        let is_sideways = turning.stick.x.abs() > turning.stick.y.abs();
        controls.turn = if is_sideways { turning.stick.x.clamp(-1.0, 1.0) } else { 0.0 };
        let vertical = if is_sideways { 0.0 } else { turning.stick.y };

        // A click starts a sprint, and it lasts until the stick comes back.
        let is_sprinting =
            moving.stick_click || (controls.held.contains(&Action::Sprint) && tilt > 0.0);
        let mut held = vec![
            (Action::Sprint, is_sprinting),
            (Action::Jump, turning.lower),
            (Action::Crouch, vertical < -tuning.push.0),
        ];
        for side in Side::BOTH {
            if self.has_gun[side] {
                held.push((Action::eject(side), thumbs[side].upper));
            } else {
                held.push((Action::FireMode, thumbs[side].upper));
            }
        }
        controls.held =
            held.into_iter().filter_map(|(action, is_held)| is_held.then_some(action)).collect();
    }
}
