//! A short burst along the stick. It takes its speed back, so dashes cannot be piled up.

use bevy::prelude::*;
use parapet_core::{cue::CueKind, input::Action};

use super::climb::Climb;
use crate::mover::Moving;

#[derive(Component, Default)]
pub struct Dash {
    /// Seconds until the next one.
    cooldown: f32,
    way: Vec3,
    /// The speed along that way before the dash, and how much of the burst is left.
    speed_before: f32,
    burst: f32,
}

pub fn dash(moving: &mut Moving, dash: &mut Dash, climb: &Climb) {
    dash.cooldown -= moving.clock.dt;
    let is_teleport = moving.settings.teleport && moving.is_standing();
    if !moving.me.wish.pressed(moving.input, Action::Dash) || is_teleport {
        return;
    } else if climb.is_active() {
        return moving.refuse("climbing");
    } else if dash.cooldown > 0.0 {
        return moving.refuse("too_soon");
    }
    let (tuning, way) = (&moving.tuning.dash, moving.me.wish.way.normalize_or(moving.facing()));
    *dash = Dash {
        cooldown: tuning.cooldown.0,
        way,
        speed_before: moving.me.velocity.dot(way),
        burst: tuning.speed.0,
    };
    **moving.me.velocity += way * dash.burst;
    moving.cue(CueKind::Dash);
}

pub fn fade_dash(moving: &mut Moving, dash: &mut Dash) {
    let tuning = &moving.tuning.dash;
    let faded =
        dash.burst.min(tuning.speed.0 * moving.clock.dt / tuning.length.0.max(f32::EPSILON));
    dash.burst -= faded;
    // A wall or friction may have taken some already.
    let excess = (moving.me.velocity.dot(dash.way) - dash.speed_before).max(0.0);
    **moving.me.velocity -= dash.way * faded.min(excess);
}
