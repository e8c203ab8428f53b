//! Climbing walls and running along them.

use bevy::prelude::*;
use parapet_core::{avatar::Mode, input::Action};

use super::jumping::Landing;
use crate::{
    geometry::{along, show},
    pilot::Pilot,
    stuck::Outcome,
};

/// Of the power meter.
const FULL: f32 = 0.99;

impl Pilot {
    /// Walks up to the wall under the point, jumps, and pulls up.
    pub async fn climb(&mut self, top: Vec3) -> Outcome {
        self.held.clear();
        self.scale_wall(top, false).await
    }

    /// The same for a higher wall. It first waits for full power.
    pub async fn hover_up(&mut self, top: Vec3) -> Outcome {
        self.held.clear();
        self.until("the power is back", |pilot| pilot.me().power > FULL).await?;
        self.scale_wall(top, true).await
    }

    async fn scale_wall(&mut self, top: Vec3, hovers: bool) -> Outcome {
        let foot = self.walk_to_wall(top).await?;
        self.take_off().await?;
        self.hold(Action::Hover, hovers);
        let attempt =
            self.attempt(format!("climbing to {}", show(top)), self.tuning.timeouts.climb.0);
        loop {
            self.keep_trying(&attempt)?;
            let is_past_edge = self.to(foot).length() > self.tuning.walls.over_edge_by.0;
            if self.is_standing() || self.pos().y > top.y && is_past_edge {
                break;
            }
            self.step().await?;
        }
        self.hold(Action::Hover, false);
        self.fall_to(top).await
    }

    /// Returns where the wall stopped it.
    async fn walk_to_wall(&mut self, top: Vec3) -> Outcome<Vec3> {
        let tuning = self.tuning.walls;
        self.head_along(self.to(top));
        let under_way_at = self.now.time + f64::from(tuning.setting_off.0);
        let seconds = self.tuning.timeouts.approach.seconds_for(self.to(top));
        let attempt = self.attempt(format!("walking to the wall under {}", show(top)), seconds);
        loop {
            self.keep_trying(&attempt)?;
            let before = self.pos();
            self.step().await?;
            let is_blocked =
                self.to(before).length() < tuning.blocked_below.0 * self.tuning.look_every.0;
            if self.now.time > under_way_at && is_blocked {
                return Ok(before);
            }
        }
    }

    /// Jumps from the edge, and runs between two points on a wall's face.
    pub async fn wall_run(
        &mut self,
        edge: Vec3,
        wall: [Vec3; 2],
        landing: impl Into<Landing>,
    ) -> Outcome {
        self.run_along(edge, wall).await?;
        self.fall_to(landing).await
    }

    /// The same, and kicks off the wall at the second point.
    pub async fn wall_jump(&mut self, edge: Vec3, wall: [Vec3; 2], land: Vec3) -> Outcome {
        self.run_along(edge, wall).await?;
        self.take_off().await?;
        self.fall_to(land).await
    }

    async fn run_along(&mut self, edge: Vec3, [first, last]: [Vec3; 2]) -> Outcome {
        let (tuning, course) = (self.tuning.walls, (last - first).xz().normalize_or_zero());
        let inward = course.perp() * (first - edge).xz().dot(course.perp()).signum();
        self.jump_from(edge).await?;
        self.hold(Action::Jump, false);
        self.face(course);
        let what = format!("running along the wall to {}", show(last));
        let attempt = self.attempt(what, self.tuning.timeouts.wall_run.0);
        while along(self.to(last), course) >= self.step_length() && !self.is_standing() {
            self.keep_trying(&attempt)?;
            let (gap, closing) = (self.to(first).dot(inward), self.me().vel.xz().dot(inward));
            let wanted = (gap / tuning.closing_time.0).min(tuning.closing_speed.0);
            let lean = if self.me().mode == Mode::Wall { tuning.lean.0 } else { wanted - closing };
            self.stick = (course + inward * lean.clamp(-1.0, 1.0)).normalize_or_zero();
            self.step().await?;
        }
        Ok(())
    }
}
