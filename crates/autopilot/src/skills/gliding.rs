//! Flying the glider.

use bevy::prelude::*;
use parapet_core::input::Action;

use super::jumping::Landing;
use crate::{
    geometry::{along, show, slope, turn_between},
    pilot::Pilot,
    stuck::Outcome,
};

impl Pilot {
    /// Jumps from the edge, flies through the points, and hovers down onto `land`.
    pub async fn glide(&mut self, edge: Vec3, points: &[Vec3], land: Vec3) -> Outcome {
        let tuning = self.tuning.gliding;
        self.jump_from(edge).await?;
        self.hold(Action::Jump, false);
        let attempt = self.attempt("rising to open the wings", self.tuning.timeouts.take_off.0);
        while self.me().vel.y >= tuning.open_below.0 {
            self.keep_trying(&attempt)?;
            self.step().await?;
        }
        for &point in points {
            self.fly_to(point, false).await?;
        }
        self.fly_to(land + Vec3::Y * tuning.close_above.0, true).await?;
        self.held.clear();
        self.fall_to(Landing::hovering(land)).await
    }

    async fn fly_to(&mut self, point: Vec3, is_landing: bool) -> Outcome {
        (self.held, self.stick) = ([Action::Glide].into(), Vec2::ZERO);
        let (tuning, course) = (self.tuning.gliding, self.to(point));
        let seconds = self.tuning.timeouts.glide.seconds_for(course);
        let attempt = self.attempt(format!("gliding to {}", show(point)), seconds);
        loop {
            self.keep_trying(&attempt)?;
            let way = self.to(point);
            let braking = tuning.close_within.0 + tuning.braking_time.0 * self.speed();
            let has_arrived = is_landing && (way.length() < braking || self.is_standing());
            if has_arrived || along(way, course) < self.step_length() {
                return Ok(());
            }
            if self.is_standing() {
                return Err(self.stuck("came down early"));
            }
            let nose = self.me().wings.map_or(self.me().vel, |wings| wings * Vec3::NEG_Z);
            self.face(nose.xz());
            let turn = turn_between(nose.xz(), way) / tuning.full_turn.radians().max(f32::EPSILON);
            let pitch = self.pitch_toward(point, nose);
            self.step_with(self.tuning.look_every.0, |controls| {
                (controls.movement, controls.pitch) = (Vec2::X * turn.clamp(-1.0, 1.0), pitch);
            })
            .await?;
        }
    }

    /// The pitch control, −1..1.
    fn pitch_toward(&self, point: Vec3, nose: Vec3) -> f32 {
        let (tuning, velocity) = (self.tuning.gliding, self.me().vel);
        let run = self.to(point).length().max(tuning.least_look_ahead.0);
        // The wing sinks below where its nose points.
        let sink = (slope(nose) - slope(velocity)).min(tuning.most_sink.radians()).max(0.0);
        let wanted = (point.y - self.pos().y).atan2(run) + sink;
        let spare_speed = (velocity.length() - tuning.stall_speed.0).max(0.0);
        let pitch = wanted.min(tuning.climb_per_spare_speed.radians() * spare_speed);
        (pitch / tuning.full_pitch.radians()).max(-tuning.most_dive.0).min(tuning.most_climb.0)
    }
}
