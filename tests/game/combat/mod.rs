//! What hurts, and what being hurt does.

mod blows;
mod dying;
mod falls;
mod glass;
mod loot;
mod recovery;
mod replay;
mod takedown;
mod zones;

use parapet_core::Pose;

use crate::guards::prelude::*;

const PATROL: &str = "guards/patrol.ron";

/// A pistol, and a blind guard who outlasts it.
fn with_tough_guard(metres: f32, yaw: f32) -> Shooter {
    let mut shooter = Shooter::from_start(open_floor().editing(PATROL, &[TOUGH]), "pistol");
    shooter.post_blind(ahead(metres), yaw);
    shooter
}

fn between(from: &'static str, to: &'static str) -> impl Fn(&Snapshot) -> Vec3 {
    move |now| now.guards[0].bones[from].midpoint(now.guards[0].bones[to])
}

impl Player {
    /// Moves the right hand along −Z to a point, from half a metre short of it.
    fn swing_at(&mut self, point: Vec3, speed: f32) {
        let end = Pose::at(point).within(self.now.player.origin).pos;
        self.controls.hands.right.pose.pos = end + Vec3::Z * 0.5;
        self.run(0.1);
        let stride = speed * self.dt();
        while self.controls.hands.right.pose.pos.z > end.z {
            self.controls.hands.right.pose.pos.z -= stride;
            self.step();
        }
        self.step();
    }

    fn punch(&mut self, point: Vec3, speed: f32) {
        self.controls.hands.right.grip = 1.0;
        self.swing_at(point, speed);
    }
}
