//! Measures the player's height, and puts their head back over their body.

use bevy::prelude::*;
use parapet_core::{
    Action, Body, GameCommand, GameCommands, Input, Origin, Pose, Stance, horizontal,
};

use crate::tuning::BodyTuning;

pub fn obey_eye_height(commands: Res<GameCommands>, mut stance: Single<&mut Stance>) {
    for command in commands.iter() {
        if let GameCommand::EyeHeight(height) = *command {
            stance.eye_height = height;
        }
    }
}

pub fn recentre(
    input: Input,
    tuning: Res<BodyTuning>,
    player: Single<(&mut Origin, &mut Stance, &mut Body)>,
    mut owed: Local<bool>,
) {
    let (mut origin, mut stance, mut body) = player.into_inner();
    if input.pressed(Action::Recentre) {
        // The runtime may have moved the play space under the head in this very frame.
        let level = |head: Pose| Pose::new(horizontal(head.pos), Quat::from_rotation_y(head.yaw()));
        **origin = **origin * level(input.earlier().head) * level(input.head).inverse();
        // A head that has left a blocked body behind comes back to it.
        let lean = horizontal(**origin * input.head.pos - body.feet);
        origin.pos -= lean - lean.clamp_length_max(tuning.leeway.0);
        body.heading = (**origin * input.head).yaw();
        *owed = true;
    }
    // A headset on a desk is measured once it has been put on, which is when it stops rising.
    let height = input.head.pos.y;
    if *owed && height >= tuning.lowest_calibration.0 {
        stance.eye_height = height;
        *owed = height > input.earlier().head.pos.y && !input.pressed(Action::Recentre);
    }
}
