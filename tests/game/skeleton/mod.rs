//! The solved body.

mod arms;
mod calibration;
mod following;
mod legs;
mod spine;
mod wild;

use bevy::prelude::*;
use parapet_core::{Action, GameCommand, Pose, Side, avatar::Skeleton, courier::LocalPlayer};

use crate::{harness::Player, measure::*};

impl Player {
    fn bone(&self, name: &str) -> Vec3 {
        self.now.player.bones[name]
    }

    fn skeleton(&mut self) -> Skeleton {
        let world = self.game.world_mut();
        *world.query_filtered::<&Skeleton, With<LocalPlayer>>().single(world).unwrap()
    }

    /// Hands beside the hips, with straight wrists.
    fn hang_arms(&mut self) {
        let head = self.controls.head.pos;
        for side in Side::BOTH {
            let hand = Pose::at(Vec3::new(0.24, 0.49 * head.y, 0.08)).for_side(side);
            self.controls.hands[side].pose = Pose::at(head.with_y(0.0)) * hand;
        }
    }

    fn bone_lengths(&self) -> Vec<f32> {
        let chains = [
            &["pelvis", "chest", "neck", "head"][..],
            &["neck", "shoulder_l", "elbow_l", "wrist_l"],
            &["neck", "shoulder_r", "elbow_r", "wrist_r"],
            &["pelvis", "hip_l", "knee_l", "foot_l"],
            &["pelvis", "hip_r", "knee_r", "foot_r"],
        ];
        let pairs = chains.into_iter().flat_map(|chain| chain.windows(2));
        pairs.map(|pair| self.bone(pair[0]).distance(self.bone(pair[1]))).collect()
    }

    /// Degrees by which the torso leans forward, along −Z.
    fn torso_pitch(&self) -> f32 {
        let spine = self.bone("neck") - self.bone("pelvis");
        (-spine.z).atan2(spine.y).to_degrees()
    }
}

fn standing() -> Player {
    let mut player = Player::new();
    player.hang_arms();
    player.run(1.0);
    player
}
