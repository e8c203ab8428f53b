//! What the player is asking of their body, in the world's terms.

use bevy::prelude::*;
use parapet_core::input::{Action, Device};

use crate::mover::{Moving, Wish};

pub fn read_wish(moving: &mut Moving, is_down: bool) {
    let stick = moving.input.movement.clamp_length_max(1.0) * f32::from(!is_down);
    let side = moving.settings.turning_hand().other();
    let is_by_hand = moving.settings.move_by_hand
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
