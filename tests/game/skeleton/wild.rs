//! Random walks in the room, and poses that nobody could strike.

use proptest::prelude::*;

use super::*;

fn vector(reach: f32) -> impl Strategy<Value = Vec3> {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(Vec3::from)
}

/// Half are exact quarter turns, where the singularities are.
fn rotation() -> impl Strategy<Value = Quat> {
    let square = [0..4, 0..4, 0..4].prop_map(|quarters| quarters.map(|count| count as f32 * 90.0));
    let square = square.prop_map(|[yaw, pitch, roll]| yawed(yaw) * pitched(pitch) * rolled(roll));
    prop_oneof![square, vector(3.0).prop_map(Quat::from_scaled_axis)]
}

fn wild_pose() -> impl Strategy<Value = Pose> {
    let pos = prop_oneof![vector(0.3), vector(2.0), vector(100.0), Just(Vec3::ZERO)];
    (pos, rotation()).prop_map(|(pos, rot)| Pose::new(pos + Vec3::Y * 1.2, rot))
}

proptest! {
    #![proptest_config(crate::harness::seeded(32))]

    #[test]
    fn wild_poses_give_finite_bones_of_unchanged_length(
        poses in prop::collection::vec([wild_pose(), wild_pose(), wild_pose()], 30),
    ) {
        let mut player = Player::new();
        player.step();
        let lengths = player.bone_lengths();
        for [head, left, right] in poses {
            let controls = &mut player.controls;
            controls.head = head;
            (controls.hands.left.pose, controls.hands.right.pose) = (left, right);
            player.run(0.04);
            for (now, before) in player.bone_lengths().into_iter().zip(&lengths) {
                assert_near(now, *before, 0.001);
            }
            assert_near(player.bone("head").distance(player.now.player.head.pos), 0.114, 0.001);
        }
    }

    #[test]
    fn walking_and_turning_in_the_room_never_move_the_view(
        start in vector(170.0),
        walk in prop::collection::vec((vector(0.6), -170.0..170.0_f32, any::<bool>()), 10),
    ) {
        let mut player = Player::new();
        player.command(GameCommand::Place(start.with_y(0.0)));
        player.run(0.2);
        for (travel, turn, snaps) in walk {
            let origin = player.now.player.origin;
            for _ in 0..20 {
                let head = &mut player.controls.head;
                head.pos += travel.with_y(0.0) / 20.0;
                head.rot = (yawed(turn / 20.0) * head.rot).normalize();
                player.step();
                assert_same_pose(player.now.player.head, origin * player.controls.head);
            }
            let before = player.now.player.head.pos;
            for push in [f32::from(snaps), 0.0] {
                player.controls.turn = push;
                player.step();
            }
            assert_at(player.now.player.head.pos, before, 1e-4);
            assert!(player.now.player.pos.xz().distance(before.xz()) < 0.13);
            assert_eq!(player.now.player.fade, 0.0);
        }
    }
}
