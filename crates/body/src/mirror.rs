//! A double who stands behind a frame and does what the player does, as a reflection would.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, DrawnHand, Moves},
    courier::LocalPlayer,
    level::Mirror,
    math::{Pose, Side, Sided},
};

use crate::tuning::BodyTuning;

pub fn reflect_player(
    tuning: Res<BodyTuning>,
    player: Single<&Avatar, With<LocalPlayer>>,
    mut doubles: Query<(&Mirror, &mut Avatar), Without<LocalPlayer>>,
) {
    for (&Mirror(glass), mut double) in &mut doubles {
        // The double keeps to the room behind its frame, however far off the player goes.
        let feet = Pose::at(player.feet).within(glass).pos;
        let (near, far) = (tuning.mirror_room.0.0, tuning.mirror_room.1.0);
        let shift = Pose::at(feet.max(near).min(far) - feet);
        let reflect = |pose: Pose| {
            let turned = Pose::turned(Quat::from_rotation_y(std::f32::consts::PI));
            glass * turned * (shift * pose.within(glass)).for_side(Side::Left)
        };
        let body = reflect(Pose::new(player.feet, Quat::from_rotation_y(player.heading)));
        *double = Avatar {
            feet: body.pos,
            heading: body.yaw(),
            head: reflect(player.head),
            hands: Sided::from_fn(|side| {
                let hand = player.hands[side.other()];
                DrawnHand { pose: reflect(hand.pose), holding: None, ..hand }
            }),
            build: player.build,
            moves: Moves {
                step_phase: player.moves.step_phase + 0.5,
                rope: None,
                wings: None,
                wall: None,
                ..player.moves
            },
        };
    }
}
