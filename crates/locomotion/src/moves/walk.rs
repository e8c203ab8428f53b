//! Walking, sprinting and the bunny hop's bonus, and steering in the air.

use bevy::prelude::*;
use parapet_core::{avatar::Mode, input::Action, math::horizontal};

use super::climb::Climb;
use crate::mover::Moving;

#[derive(Component, Default)]
pub struct SpeedLimit {
    /// 0 walking to 1 sprinting.
    sprint: f32,
    /// Metres a second that hops have added to the top speed.
    pub(crate) hop_bonus: f32,
    pub top_speed: f32,
}

pub fn set_speed_limit(moving: &Moving, limit: &mut SpeedLimit) {
    let (mass, tuning, me) = (moving.mass(), moving.tuning, &moving.me);
    let is_sprinting = me.wish.holds(moving.input, Action::Sprint)
        && me.stance.crouch == 0.0
        && me.grips.top_speed.is_none();
    let blend = moving.clock.dt / tuning.sprint_blend.0.max(f32::EPSILON);
    limit.sprint = if is_sprinting { (limit.sprint + blend).min(1.0) } else { 0.0 };
    if moving.is_standing() && me.footing.since_landing > tuning.hop.window.0 {
        limit.hop_bonus = 0.0;
    }
    let upright = mass.walk_speed.0.lerp(mass.sprint_speed.0, limit.sprint) + limit.hop_bonus;
    let laden = me.grips.top_speed.unwrap_or(f32::MAX);
    limit.top_speed = upright.lerp(mass.crouch_speed.0, me.stance.crouch).min(laden);
}

pub fn walk(moving: &mut Moving, limit: &SpeedLimit, climb: &Climb) {
    let (mass, dt, wish) = (moving.mass(), moving.clock.dt, moving.me.wish.way);
    let flat = horizontal(**moving.me.velocity);
    moving.me.wanted.0 = wish * limit.top_speed;
    // A wall holds its runner already, so pushing into it must not take from the run.
    let wall = moving.me.wall.normal.filter(|_| *moving.me.mode == Mode::Wall).unwrap_or_default();
    let steer = |top_speed: f32| {
        let wish = wish - wall * wish.dot(wall).min(0.0);
        let push = wish * mass.acceleration.0 * mass.air_control.0 * dt;
        (flat + push).clamp_length_max(flat.length().max(top_speed))
    };
    let flat = match *moving.me.mode {
        _ if climb.is_active() => flat,
        Mode::Slide | Mode::Glide => flat,
        Mode::Hover => steer(limit.top_speed.min(moving.tuning.hover.top_speed.0)),
        _ if moving.is_standing() && wish == Vec3::ZERO => {
            flat.move_towards(Vec3::ZERO, mass.friction.0 * dt)
        }
        _ if moving.is_standing() => {
            let wanted = wish * limit.top_speed;
            let turned = flat.move_towards(wanted, mass.acceleration.0 * dt);
            // Speed from an earlier move runs out slowly, for as long as the stick goes with it.
            // A sprint that is still building up keeps what it would only have to win back.
            let sprint_speed = (mass.sprint_speed.0 + limit.hop_bonus) * wish.length();
            let floor = if limit.sprint > 0.0 { sprint_speed.min(flat.length()) } else { 0.0 };
            let kept = (flat.length() - moving.tuning.momentum_loss.0 * dt).max(floor);
            let is_coasting = kept > wanted.length().max(mass.walk_speed.0) && wish.dot(flat) > 0.0;
            if is_coasting { turned.normalize_or_zero() * kept } else { turned }
        }
        Mode::Grapple => flat,
        _ => steer(limit.top_speed),
    };
    **moving.me.velocity = flat.with_y(moving.me.velocity.y);
}
