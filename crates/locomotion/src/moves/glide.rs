//! The glider. Its attitude is its own, and never turns or tilts the view.

use std::f32::consts::PI;

use bevy::prelude::*;
use parapet_core::{avatar::Mode, cue::CueKind, math::horizontal, time::ease_fraction};

use super::{carve, glide_hands::Bar};
use crate::{mover::Moving, tuning::GlideTuning};

#[derive(Component, Default)]
pub struct Glider(Option<Wings>);

struct Wings {
    attitude: Quat,
    /// Seconds spent upside down.
    inverted_for: f32,
    /// Radians of roll that are drawn and not flown: the lean into a turn, or a righting roll.
    bank: f32,
    bar: Bar,
}

impl Glider {
    pub fn nose(&self) -> Option<Vec3> {
        self.0.as_ref().map(|wings| wings.attitude * Vec3::NEG_Z)
    }

    pub fn drawn(&self) -> Option<Quat> {
        self.0.as_ref().map(|wings| wings.attitude * Quat::from_rotation_z(wings.bank))
    }
}

/// The wings open along the way the player is already going, so a fall becomes a dive.
pub fn open_or_close(moving: &mut Moving, glider: &mut Glider) {
    if (*moving.me.mode == Mode::Glide) == glider.0.is_some() {
        return;
    } else if glider.0.take().is_some() {
        return moving.cue(CueKind::WingsClose);
    }
    let (tuning, velocity) = (&moving.tuning.glide, **moving.me.velocity);
    let speed = horizontal(velocity).length();
    let heading =
        if speed > tuning.heading_speed.0 { horizontal(velocity) / speed } else { moving.facing() };
    let steepest = tuning.steepest.radians().abs();
    let pitch = velocity.y.atan2(speed.max(tuning.heading_speed.0)).clamp(-steepest, steepest);
    let attitude =
        Quat::from_rotation_y(f32::atan2(-heading.x, -heading.z)) * Quat::from_rotation_x(pitch);
    glider.0 = Some(Wings { attitude, inverted_for: 0.0, bank: 0.0, bar: Bar::default() });
    moving.cue(CueKind::WingsOpen);
}

pub fn fly(moving: &mut Moving, glider: &mut Glider) {
    let Some(wings) = &mut glider.0 else {
        return;
    };
    let (tuning, dt, input) = (&moving.tuning.glide, moving.clock.dt, moving.input);
    let by_hand = if moving.settings.glide_by_stick {
        Vec2::ZERO
    } else {
        wings.bar.read((input, moving.tracking), moving.avatar, tuning)
    };
    let stick =
        (by_hand + Vec2::new(input.movement.x, input.pitch)).clamp(Vec2::NEG_ONE, Vec2::ONE);

    let had_power = moving.me.meters.glide_power > 0.0;
    let wing = if had_power { tuning.powered } else { tuning.drained };
    let mut velocity = wings.steer(stick, **moving.me.velocity, dt, tuning);
    let nose = wings.attitude * Vec3::NEG_Z;
    let mut speed = velocity.dot(nose);
    let across = velocity - nose * speed;

    // Along the nose, height and speed trade.
    let fastest = speed.max(tuning.top_speed.0);
    speed = (speed - nose.y * tuning.gravity.0 * tuning.trade.0 * dt)
        .clamp(-tuning.fastest_backward.0.max(-speed), fastest);
    if speed > wing.cruise_limit.0 {
        speed = speed.lerp(wing.cruise_limit.0, ease_fraction(dt, tuning.drag.0));
    } else if speed < tuning.trim_speed.0 && velocity.y < 0.0 {
        // A slow wing turns its sinking into speed, unless its nose is held up.
        speed = (speed + tuning.trim_by_pitch.at(nose.y.clamp(-1.0, 1.0).asin().to_degrees()) * dt)
            .min(tuning.trim_speed.0);
    }
    // Across it, lift takes a share of gravity and the sail resists the rest.
    let airspeed = (speed / tuning.top_speed.0.max(f32::EPSILON)).clamp(0.0, 1.0);
    let lift = airspeed * wing.lift.0 * moving.mass().lift.0;
    let weight = (Vec3::NEG_Y * tuning.gravity.0 * (1.0 - lift)).reject_from_normalized(nose);
    velocity = nose * speed + across.lerp(weight * wing.sail.0, ease_fraction(dt, wing.sail.0));

    **moving.me.velocity = velocity;
    let power = &mut moving.me.meters.glide_power;
    *power = (*power - dt / tuning.power_lasts.0.max(f32::EPSILON)).max(0.0);
    if had_power && *power == 0.0 {
        moving.cue(CueKind::WingsWeak);
    }
}

impl Wings {
    /// Turns the wings, and returns the velocity carved round with them.
    fn steer(&mut self, stick: Vec2, velocity: Vec3, dt: f32, tuning: &GlideTuning) -> Vec3 {
        let (nose, up) = (self.attitude * Vec3::NEG_Z, self.attitude * Vec3::Y);
        let right = nose.cross(up);
        // The stick asks for an angle from level. Pulled right back it asks for a loop.
        let is_looping = stick.y >= tuning.loop_pull.0;
        let is_inverted = up.y < 0.0;
        let level = if is_inverted { PI.copysign(nose.y) } else { 0.0 };
        let error = level + stick.y * tuning.steepest.radians() - nose.y.atan2(up.y);
        let most = tuning.pitch_rate.0.to_radians() * dt;
        let pitch = if is_looping {
            most
        } else {
            (error * ease_fraction(dt, tuning.pitch_ease.0)).clamp(-most, most)
        };
        let yaw = -stick.x * tuning.turn_rate.0.to_radians() * dt;
        let turn = Quat::from_rotation_y(yaw) * Quat::from_axis_angle(right.normalize(), pitch);
        let velocity = carve(velocity, nose, turn);

        // Like a weathervane, the heading comes round to a sideways drift.
        let slip = velocity.dot(right).atan2(velocity.dot(nose).abs().max(tuning.trim_speed.0));
        let drift = Quat::from_rotation_y(-slip * up.y * ease_fraction(dt, tuning.weathervane.0));
        self.attitude = (drift * turn * self.attitude).normalize();

        self.inverted_for = if is_inverted { self.inverted_for + dt } else { 0.0 };
        if self.inverted_for > tuning.longest_inverted.0 {
            self.attitude *= Quat::from_rotation_z(PI);
            self.bank -= PI;
        }
        self.bank = self
            .bank
            .lerp(-stick.x * tuning.bank.radians(), ease_fraction(dt, tuning.pitch_ease.0));
        velocity
    }
}
