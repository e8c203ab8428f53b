//! Shoulders, elbows and wrists.

use parapet_body::Anatomy;

use super::*;

fn wrist_target(player: &mut Player, side: Side) -> Pose {
    let wrist = player.game.world_mut().resource::<Anatomy>().wrist;
    player.now.hand(side).pose * wrist.for_side(side)
}

#[test]
fn a_wrist_in_reach_is_met_and_the_elbow_never_flips_or_enters_the_torso() {
    for side in Side::BOTH {
        let mut player = standing();
        let mut earlier: Option<Vec3> = None;
        for frame in 0..900 {
            let time = frame as f32 * player.dt();
            let pos = Vec3::new(
                0.12 + 0.22 * (1.7 * time).sin(),
                1.35 + 0.25 * (2.3 * time).sin(),
                -0.25,
            );
            let rot = yawed(70.0 * (1.1 * time).sin()) * pitched(60.0 + 80.0 * (2.9 * time).sin());
            player.controls.hands[side].pose = Pose::new(pos, rot).for_side(side);
            player.step();
            let body = player.skeleton();
            let arm = body.arms[side];
            if frame > 20 {
                assert_same_pose(arm.end, wrist_target(&mut player, side));
                let spine = Segment3d::new(body.pelvis.pos, body.neck.pos);
                assert!(spine.closest_point(arm.middle).distance(arm.middle) > 0.14, "{frame}");
                assert!(earlier.is_none_or(|earlier| earlier.distance(arm.middle) < 0.06));
                earlier = Some(arm.middle);
            }
        }
    }
}

#[test]
fn an_elbow_hangs_below_a_hand_that_aims() {
    let mut player = standing();
    player.controls.hands.right.pose = Pose::new(Vec3::new(0.12, 1.5, -0.33), pitched(68.0));
    player.run(0.5);
    let [shoulder, elbow, wrist] =
        ["shoulder_r", "elbow_r", "wrist_r"].map(|name| player.bone(name));
    assert!(elbow.y < shoulder.y.min(wrist.y) - 0.08 && elbow.x > wrist.x);
}

#[test]
fn the_shoulder_helps_with_a_long_reach() {
    let mut player = standing();
    let at_rest = player.bone("shoulder_r");
    player.controls.hands.right.pose = Pose::new(Vec3::new(0.2, 2.15, 0.1), pitched(180.0));
    player.run(0.5);
    assert!(player.bone("shoulder_r").y > at_rest.y + 0.03);
}
