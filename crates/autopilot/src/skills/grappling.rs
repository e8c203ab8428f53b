//! Swinging and reeling on the grapple.

use bevy::prelude::*;
use parapet_core::input::Action;

use super::jumping::Landing;
use crate::{
    geometry::{along, show, slope},
    pilot::Pilot,
    stuck::Outcome,
};

impl Pilot {
    /// As soon as the node at that point is the one on offer.
    pub async fn hook(&mut self, node: Vec3) -> Outcome {
        self.hold(Action::Grapple, false);
        let what = format!("looking for a node at {}", show(node));
        let attempt = self.attempt(what, self.tuning.timeouts.point.0);
        loop {
            self.keep_trying(&attempt)?;
            self.look_at(node);
            self.step_frame().await?;
            let tolerance = self.tuning.grappling.node_within.0;
            if self.me().node.is_some_and(|offered| offered.distance(node) < tolerance) {
                break;
            }
        }
        self.hold(Action::Grapple, true);
        self.step_frame().await?;
        self.me().rope.map(drop).ok_or_else(|| self.stuck("the hook missed"))
    }

    /// Jumps from the edge and swings under each node, reeling in to `rope` metres if that is given.
    pub async fn swing(
        &mut self,
        edge: Vec3,
        nodes: &[Vec3],
        land: Vec3,
        rope: Option<f32>,
    ) -> Outcome {
        self.jump_from(edge).await?;
        self.hold(Action::Jump, false);
        for (nth, &node) in nodes.iter().enumerate() {
            self.hook(node).await?;
            let next = nodes.get(nth + 1).copied();
            let onward = next.unwrap_or(land);
            let course = self.to(onward);
            let what = format!("swinging from {} to {}", show(node), show(onward));
            let attempt = self.attempt(what, self.tuning.timeouts.rope.0);
            loop {
                self.keep_trying(&attempt)?;
                let is_past = along(self.to(node), course) < 0.0;
                let is_rising = slope(self.me().vel) > self.tuning.grappling.release_at.radians();
                if next.map_or_else(|| self.would_reach(land), |_| is_past && is_rising) {
                    break;
                }
                let length = self.me().rope.ok_or_else(|| self.stuck("lost the rope"))?.length;
                let reels = rope.is_some_and(|wanted| length > wanted);
                self.head_along(self.to(onward));
                let seconds = if is_past { 0.0 } else { self.tuning.look_every.0 };
                self.step_with(seconds, |controls| controls.rope = f32::from(reels)).await?;
            }
        }
        self.unhook().await?;
        self.fall_to(land).await
    }

    /// Whether it would fly that far if it let go now.
    fn would_reach(&self, land: Vec3) -> bool {
        let way = self.to(land);
        let speed = along(self.me().vel.xz(), way);
        self.seconds_to_fall(land).is_some_and(|seconds| speed * seconds >= way.length())
    }

    /// Winds right in to a node, and comes down on a floor just under it.
    pub async fn reel(&mut self, node: Vec3, land: Vec3) -> Outcome {
        let tuning = self.tuning.grappling;
        self.hook(node).await?;
        self.hold(Action::Sprint, false);
        let attempt =
            self.attempt(format!("reeling in to {}", show(node)), self.tuning.timeouts.rope.0);
        loop {
            self.keep_trying(&attempt)?;
            let is_over = self.pos().y > land.y + tuning.reel_clearance.0
                && self.to(node).length() < tuning.reel_within.0;
            if is_over && self.me().vel.length() < tuning.reel_release_below.0 {
                break;
            }
            self.head_along(self.to(land));
            self.step_with(self.tuning.look_every.0, |controls| controls.rope = 1.0).await?;
        }
        self.unhook().await?;
        self.fall_to(Landing::hovering(land)).await
    }

    /// Reels up a shaft, and lets go early, since the reel's speed would carry it a floor too far.
    pub async fn haul(&mut self, node: Vec3, land: Vec3) -> Outcome {
        self.hook(node).await?;
        let attempt =
            self.attempt(format!("hauling up to {}", show(land)), self.tuning.timeouts.haul.0);
        loop {
            self.keep_trying(&attempt)?;
            let peak = self.pos().y + self.me().vel.y.max(0.0).powi(2) / (2.0 * self.gravity());
            if peak > land.y + self.tuning.grappling.haul_clearance.0 {
                break;
            }
            self.stick = self.to(land).normalize_or_zero();
            self.step_with(0.0, |controls| controls.rope = 1.0).await?;
        }
        self.hold(Action::Grapple, false);
        self.fall_to(land).await
    }

    async fn unhook(&mut self) -> Outcome {
        self.hold(Action::Grapple, false);
        self.step_frame().await
    }
}
