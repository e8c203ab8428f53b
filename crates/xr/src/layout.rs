//! What each stick and button does. One hand moves, and the other turns and jumps.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Mode, Socket},
    input::{Action, Controls},
    math::{Side, Sided},
    settings::{Settings, Thumb},
    tuning_file,
    units::{Fraction, Metres},
};
use serde::Deserialize;

tuning_file!(StickTuning, "tuning/controllers.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StickTuning {
    dead_zone: Fraction,
    push: Fraction,
    pad_middle: Fraction,
    pad_corner: Fraction,
    trigger: (Fraction, Fraction),
    cloak_reach: Metres,
}

/// What the thumb is doing on one controller. An input that it lacks stays at rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controller {
    pub stick: Vec2,
    pub stick_click: bool,
    pub lower: bool,
    pub upper: bool,
    pub menu: bool,
    pub stick_pad: Vec2,
    pub stick_pad_click: bool,
    pub button_pad: Vec2,
    pub button_pad_click: bool,
}

impl Controller {
    pub(crate) fn is_centred(&self, tuning: &StickTuning) -> bool {
        // Clicking a stick tilts it a little.
        self.stick.length().max(self.stick_pad.length()) < tuning.pad_middle.0
    }

    /// Folds the pads into the stick and buttons that they stand in for.
    fn without_pads(mut self, is_moving_hand: bool, tuning: &StickTuning) -> Self {
        let is_in_middle = self.stick_pad.length() < tuning.pad_middle.0;
        let is_rim_clicked = self.stick_pad_click && !is_in_middle;
        // A resting thumb may steer, but it must not turn the view.
        // There is no stick to click either, so the turning pad gives that its two top corners.
        let way = self.stick_pad.normalize_or_zero();
        let is_corner = way.y > tuning.pad_corner.0 && way.x.abs() > tuning.pad_corner.0;
        if is_moving_hand {
            self.stick += self.stick_pad;
            self.stick_click |= is_rim_clicked;
        } else if is_rim_clicked && is_corner {
            self.stick_click = true;
        } else if is_rim_clicked {
            self.stick += way;
        }
        self.lower |= self.stick_pad_click && is_in_middle;
        self.lower |= self.button_pad_click && self.button_pad.y < 0.0;
        self.upper |= self.button_pad_click && self.button_pad.y >= 0.0;
        self
    }
}

pub struct ControllerLayout<'a> {
    pub settings: &'a Settings,
    /// As the last frame left the player. What a control does depends on it.
    pub avatar: &'a Avatar,
    pub tuning: &'a StickTuning,
}

impl ControllerLayout<'_> {
    /// Replaces the last frame's sticks and buttons in `controls`, whose triggers are this frame's.
    pub fn apply(&self, controllers: Sided<Controller>, controls: &mut Controls) {
        let (main, tuning) = (self.settings.turning_hand(), self.tuning);
        let thumbs = Sided::from_fn(|side| controllers[side].without_pads(side != main, tuning));
        let (turning, moving) = (thumbs[main], thumbs[main.other()]);
        let is_down = |usual| match self.settings.buttons.place_of(usual) {
            Thumb::TurningLower => turning.lower,
            Thumb::TurningUpper => turning.upper,
            Thumb::TurningStick => turning.stick_click,
            Thumb::MovingLower => moving.lower,
            Thumb::MovingUpper => moving.upper,
            Thumb::MovingStick => moving.stick_click,
        };

        let tilt = (moving.stick.length() - tuning.dead_zone.0)
            / (1.0 - tuning.dead_zone.0).max(f32::EPSILON);
        controls.movement = (moving.stick.normalize_or_zero() * tilt.clamp(0.0, 1.0))
            .clamp(Vec2::NEG_ONE, Vec2::ONE);
        let is_sideways = turning.stick.x.abs() > turning.stick.y.abs();
        controls.turn = if is_sideways { turning.stick.x.clamp(-1.0, 1.0) } else { 0.0 };
        let vertical = if is_sideways { 0.0 } else { turning.stick.y };

        let socket = |side: Side| self.avatar.hands[side].holding.map(|(_, socket)| socket);
        let is_empty = |side: Side| socket(side).is_none() && controls.hands[side].tracked;
        let mode = self.avatar.moves.mode;
        let is_by_stick = self.settings.glide_by_stick || !Side::BOTH.into_iter().any(is_empty);
        let pitch = if mode == Mode::Glide && is_by_stick { -controls.movement.y } else { 0.0 };
        // A stick that is still reeling when the rope goes is no dash.
        let is_on_rope = mode == Mode::Grapple || controls.rope != 0.0;
        let rope = if is_on_rope && vertical.abs() > tuning.dead_zone.0 {
            vertical.clamp(-1.0, 1.0)
        } else {
            0.0
        };

        // A click starts a sprint, and it lasts until the stick comes back.
        let was_held = |action| controls.held.contains(&action);
        let is_sprinting = is_down(Thumb::MovingStick)
            || (was_held(Action::Sprint) && tilt > 0.0 && !self.settings.hold_sprint);
        let is_pulled = |side: Side, action| {
            let pull = if was_held(action) { tuning.trigger.1 } else { tuning.trigger.0 };
            socket(side).is_none() && controls.hands[side].trigger > pull.0
        };
        // A pull keeps the meaning that it began with, wherever the hand then goes.
        let is_at_unit = |side: Side| {
            self.avatar.hands[side].pose.pos.distance(self.avatar.cloak_unit().pos)
                < tuning.cloak_reach.0
        };
        let is_cloaking = |side: Side| {
            is_pulled(side, Action::Cloak)
                && (was_held(Action::Cloak) || is_at_unit(side) && !was_held(Action::Grapple))
        };
        let is_grappling = |side: Side| is_pulled(side, Action::Grapple) && !is_cloaking(side);
        let mut held = vec![
            (Action::Sprint, is_sprinting),
            (Action::Menu, turning.menu || moving.menu),
            (Action::Mass, is_down(Thumb::TurningStick)),
            (Action::Jump, is_down(Thumb::TurningLower)),
            (Action::Hover, is_down(Thumb::TurningLower)),
            (Action::Glide, is_down(Thumb::MovingLower)),
            (Action::Dash, !is_on_rope && vertical > tuning.push.0),
            (Action::Crouch, !is_on_rope && vertical < -tuning.push.0),
            (Action::Cloak, Side::BOTH.into_iter().any(is_cloaking)),
            (Action::Grapple, Side::BOTH.into_iter().any(is_grappling)),
        ];
        for side in Side::BOTH {
            let has_gun = socket(side) == Some(Socket::Grip);
            held.push((
                if has_gun { Action::eject(side) } else { Action::FireMode },
                is_down(if side == main { Thumb::TurningUpper } else { Thumb::MovingUpper }),
            ));
        }
        (controls.pitch, controls.rope) = (pitch, rope);
        controls.held =
            held.into_iter().filter_map(|(action, is_held)| is_held.then_some(action)).collect();
    }
}
