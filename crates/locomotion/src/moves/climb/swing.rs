//! A body that catches a bar at speed swings under it, as a pendulum of an arm's length.

use bevy::prelude::*;
use parapet_core::{grip::Hold, time::ease_fraction};

use super::hang::Hang;
use crate::{climbing::SwingTuning, mover::Moving};

/// Radians. A smaller swing has ended.
const AT_REST: f32 = 0.01;

#[derive(Clone, Copy)]
pub struct Swing {
    /// Level, and square to the bar.
    way: Vec3,
    /// Radians, and radians a second.
    angle: f32,
    rate: f32,
}

impl Swing {
    pub fn under(bar: Hold, moving: &Moving) -> Option<Self> {
        let tuning = &moving.climbing.swing;
        let way = bar.axis.cross(Vec3::Y).try_normalize()?;
        let speed = moving.me.velocity.dot(way);
        let swings = moving.settings.swing
            && !moving.is_standing()
            && speed.abs() > tuning.slowest.0
            && bar.axis.y.abs() < tuning.steepest.radians().sin()
            && bar.point.y > moving.head().pos.y - tuning.lowest.0;
        let fastest =
            (2.0 * tuning.gravity.0 * tuning.length() * (1.0 - tuning.widest.radians().cos()))
                .sqrt();
        swings.then(|| Self {
            way,
            angle: 0.0,
            rate: speed.clamp(-fastest, fastest) / tuning.length(),
        })
    }

    pub fn velocity(self, tuning: &SwingTuning) -> Vec3 {
        (self.way * self.angle.cos() + Vec3::Y * self.angle.sin()) * self.rate * tuning.length()
    }

    fn offset(self, tuning: &SwingTuning) -> Vec3 {
        (self.way * self.angle.sin() - Vec3::Y * self.angle.cos()) * tuning.length()
    }
}

impl SwingTuning {
    fn length(&self) -> f32 {
        self.arm.0.max(0.1)
    }
}

impl Hang {
    /// Returns this step's travel.
    pub(super) fn swing_on(&mut self, moving: &Moving) -> Vec3 {
        let (tuning, dt) = (&moving.climbing.swing, moving.clock.dt);
        let Some(before) = self.swing.take() else {
            return Vec3::ZERO;
        };
        let stiffness = tuning.gravity.0 / tuning.length();
        let rate = (before.rate - stiffness * before.angle.sin() * dt)
            * (1.0 - ease_fraction(dt, tuning.dies_in.0));
        let after = Swing { angle: before.angle + rate * dt, rate, ..before };
        let is_blocked =
            self.lag(moving).dot(before.way * before.angle.signum()) > tuning.blocked_by.0;
        let is_over = is_blocked || after.angle.hypot(rate / stiffness.sqrt()) < AT_REST;
        self.swing = (!is_over).then_some(after);
        after.offset(tuning) - before.offset(tuning)
    }
}
