//! What the player is asking of their body, in the world's terms.

use bevy::prelude::*;
use parapet_core::{Action, Device, Health, Input, LocalPlayer, Settings};

use crate::mover::Moving;

#[derive(Component, Default)]
pub struct Wish {
    /// The stick, as a level vector no longer than 1.
    pub way: Vec3,
    /// Crouched by the button, or far enough for real.
    pub is_ducking: bool,
    /// A player who is down can only look about.
    pub is_down: bool,
}

impl Wish {
    pub fn holds(&self, input: &Input, action: Action) -> bool {
        !self.is_down && input.holds(action)
    }

    pub fn pressed(&self, input: &Input, action: Action) -> bool {
        !self.is_down && input.pressed(action)
    }
}

pub fn read_wish(
    mut moving: Moving,
    settings: Res<Settings>,
    health: Query<&Health, With<LocalPlayer>>,
) {
    let is_down = health.iter().any(Health::is_down);
    let stick = moving.input.movement.clamp_length_max(1.0) * f32::from(!is_down);
    let side = settings.turning_hand().other();
    let is_by_hand = settings.move_by_hand
        && moving.tracking.hands[side].is_present()
        && moving.input.device == Device::Headset;
    let ahead = match is_by_hand {
        true => (**moving.me.origin * moving.input.hands[side].pointer()).level().forward(),
        false => moving.facing(),
    };
    *moving.me.wish = Wish {
        way: ahead * stick.y + ahead.cross(Vec3::Y) * stick.x,
        is_ducking: moving.input.holds(Action::Crouch)
            || moving.me.stance.crouch >= moving.tuning.slide.ducking.0,
        is_down,
    };
}
