//! Getting about on a floor, in straight lines.

use std::collections::BTreeSet;

use bevy::prelude::*;
use parapet_core::{avatar::Mass, input::Action};

use crate::{
    geometry::{along, show},
    pilot::Pilot,
    stuck::Outcome,
};

/// Metres. Getting nearer by less is not progress.
const LEAST_PROGRESS: f32 = 0.05;
/// Metres short of an edge that count as at it.
const AT_EDGE: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Sprint,
    Walk,
    Sneak,
}

impl Pace {
    fn buttons(self) -> BTreeSet<Action> {
        match self {
            Self::Sprint => [Action::Sprint].into(),
            Self::Walk => [].into(),
            Self::Sneak => [Action::Crouch].into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Stop,
    /// Its speed is kept for the next skill.
    KeepMoving,
}

impl Pilot {
    /// Sprints through the points, and stops at the last.
    pub async fn go(&mut self, points: &[Vec3]) -> Outcome {
        self.go_at(Pace::Sprint, points, Arrival::Stop).await
    }

    /// The same with no stop.
    pub async fn go_through(&mut self, points: &[Vec3]) -> Outcome {
        self.go_at(Pace::Sprint, points, Arrival::KeepMoving).await
    }

    pub async fn walk(&mut self, points: &[Vec3]) -> Outcome {
        self.go_at(Pace::Walk, points, Arrival::Stop).await
    }

    /// It stays crouched afterwards.
    pub async fn sneak(&mut self, points: &[Vec3]) -> Outcome {
        self.go_at(Pace::Sneak, points, Arrival::Stop).await
    }

    pub async fn go_at(&mut self, pace: Pace, points: &[Vec3], arrival: Arrival) -> Outcome {
        for (nth, &point) in points.iter().enumerate() {
            let arrival = if nth + 1 == points.len() { arrival } else { Arrival::KeepMoving };
            self.go_unless(pace, point, arrival, |_| false).await?;
        }
        Ok(())
    }

    /// Returns false if it gave up because of `unless`.
    pub async fn go_unless(
        &mut self,
        pace: Pace,
        point: Vec3,
        arrival: Arrival,
        unless: impl Fn(&Self) -> bool,
    ) -> Outcome<bool> {
        let (tuning, stops) = (self.tuning.running, arrival == Arrival::Stop);
        self.held = pace.buttons();
        let seconds = self.tuning.timeouts.go.seconds_for(self.to(point));
        let attempt = self.attempt(format!("going to {}", show(point)), seconds);
        let (mut nearest, mut since) = (f32::INFINITY, self.now.time);
        loop {
            self.keep_trying(&attempt)?;
            if unless(self) {
                self.relax();
                return Ok(false);
            }
            let left = self.to(point).length();
            if left < tuning.arrived_within.0 + if stops { 0.0 } else { self.step_length() } {
                if !stops || self.speed() < tuning.arrived_below.0 && self.is_standing() {
                    break;
                }
            } else if left < nearest - LEAST_PROGRESS {
                (nearest, since) = (left, self.now.time);
            } else if self.now.time > since + f64::from(self.tuning.timeouts.no_progress.0) {
                return Err(self.stuck("got no nearer"));
            }
            self.steer_to(point, pace, stops);
            self.step().await?;
        }
        if stops {
            self.relax();
            self.step().await?;
        }
        if self.is_standing() && (self.pos().y - point.y).abs() > tuning.same_floor.0 {
            return Err(self.stuck("arrived on another floor"));
        }
        Ok(true)
    }

    fn steer_to(&mut self, point: Vec3, pace: Pace, stops: bool) {
        let (tuning, way, speed) = (self.tuning.running, self.to(point), self.speed());
        let braking = speed * speed / (2.0 * tuning.braking.0) + self.step_length();
        let is_near = stops && way.length() < braking + tuning.walk_last.0;
        self.hold(Action::Sprint, pace == Pace::Sprint && !is_near);
        self.face_unless_near(way);
        self.stick = if !stops {
            way.normalize_or_zero()
        } else if speed > tuning.brake_above.0 && way.length() < braking {
            Vec2::ZERO
        } else {
            (way / tuning.ease_within.0.max(f32::EPSILON)).clamp_length_max(1.0)
        };
    }

    /// Close to a point, the way to it swings about.
    pub(crate) fn face_unless_near(&mut self, way: Vec2) {
        if way.length() > self.tuning.running.face_beyond.0 {
            self.face(way);
        }
    }

    /// To the last frame before it would pass the point.
    pub async fn run_up(&mut self, pace: Pace, edge: Vec3) -> Outcome {
        let (tuning, course) = (self.tuning.running, self.to(edge));
        self.held = pace.buttons();
        let seconds = self.tuning.timeouts.run_up.seconds_for(course);
        let attempt = self.attempt(format!("running up to {}", show(edge)), seconds);
        loop {
            self.keep_trying(&attempt)?;
            let left = along(self.to(edge), course);
            if left <= self.speed() * self.frame_seconds() + AT_EDGE {
                return Ok(());
            }
            self.head_along(if left > tuning.straight_last.0 { self.to(edge) } else { course });
            match left > 2.0 * self.step_length() + tuning.arrived_within.0 {
                true => self.step().await?,
                false => self.step_frame().await?,
            }
        }
    }

    /// Sprints to the first point, and stays down until the second.
    pub async fn slide(&mut self, start: Vec3, end: Vec3) -> Outcome {
        self.run_up(Pace::Sprint, start).await?;
        let course = self.to(end);
        self.held = [Action::Crouch].into();
        let seconds = self.tuning.timeouts.approach.seconds_for(course);
        let attempt = self.attempt(format!("sliding to {}", show(end)), seconds);
        while along(self.to(end), course) >= self.tuning.running.rise_within.0 + self.step_length()
        {
            self.keep_trying(&attempt)?;
            self.head_along(self.to(end));
            self.step().await?;
        }
        self.held.clear();
        Ok(())
    }

    /// Comes to rest, unless it is strafing.
    pub async fn halt(&mut self) -> Outcome {
        self.relax();
        let attempt = self.attempt("coming to rest", self.tuning.timeouts.halt.0);
        self.keep_trying(&attempt)?;
        while self.strafe.is_none() && self.speed() >= self.tuning.running.at_rest_below.0 {
            self.keep_trying(&attempt)?;
            // Light mass has no friction.
            self.stick = match self.me().mass {
                Mass::Light => -self.me().vel.xz().clamp_length_max(1.0),
                _ => Vec2::ZERO,
            };
            self.step().await?;
        }
        Ok(())
    }
}
