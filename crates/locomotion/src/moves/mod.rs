//! One file for each move.

pub mod climb;
pub mod dash;
pub mod glide;
mod glide_hands;
pub mod grapple;
pub mod hover;
pub mod jump;
pub mod ledge;
pub mod mass;
pub mod power;
pub mod push_off;
pub mod slide;
pub mod teleport;
pub mod turn;
pub mod vault;
pub mod walk;
pub mod wall_run;
pub mod wind;

use bevy::prelude::*;
use parapet_core::math::horizontal;

/// Takes the part of `velocity` that lies along `forward` out, turns it, and puts it back. So a
/// turn costs no speed, and whatever was already sideways stays so.
fn carve(velocity: Vec3, forward: Vec3, turn: Quat) -> Vec3 {
    let along = forward * velocity.dot(forward);
    velocity - along + turn * along
}

/// Eases the horizontal speed down to `limit`, and leaves a lower one alone.
pub fn drag_above(velocity: Vec3, limit: f32, fraction: f32) -> Vec3 {
    let flat = horizontal(velocity);
    velocity - (flat - flat.clamp_length_max(limit)) * fraction
}
