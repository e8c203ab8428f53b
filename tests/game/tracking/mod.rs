//! Real controllers, real people and imperfect tracking.

mod aim;
mod climbing;
mod edges;
mod hands;
mod height;
mod noise;
mod recentring;
mod solids;

use bevy::prelude::*;
use parapet_core::{Action, GameCommand, Mode, Pose, Side};

use crate::{guns::Shooter, harness::*, measure::*};

impl Player {
    /// Moves the head and both hands at once, as a runtime does when it moves the play space.
    pub fn shift_room(&mut self, by: Pose) {
        self.controls.head = by * self.controls.head;
        for side in Side::BOTH {
            self.controls.hands[side].pose = by * self.controls.hands[side].pose;
        }
    }

    /// On a roof 20 m up, with its edge 15 cm ahead.
    fn on_roofs_edge() -> Self {
        Self::on_roofs_edge_at(Self::HZ)
    }

    fn on_roofs_edge_at(hz: f64) -> Self {
        let mut player = Self::at_hz(hz);
        player.add_box(Vec3::new(-5.0, 0.0, -0.15), Vec3::new(5.0, 20.0, 10.0));
        player.command(GameCommand::Place(Vec3::Y * 20.0));
        player.run(1.0);
        player
    }

    /// With the chest of a blind guard, who faces the player, that far ahead.
    fn before_guard(hz: f64, metres: f32) -> Self {
        let mut player = Self::at_hz(hz);
        let pos = Vec3::NEG_Z * metres;
        player.command(GameCommand::Guard { kind: "patrol".into(), pos, yaw: 180.0, blind: true });
        player
    }
}
