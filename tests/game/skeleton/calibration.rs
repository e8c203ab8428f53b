//! Fitting the body to the player.

use super::*;

#[test]
fn short_and_tall_players_stand_upright_with_their_feet_on_the_floor() {
    for eyes in [1.2, 1.6, 2.0] {
        let mut player = Player::new();
        player.controls.head.pos.y = eyes;
        player.hang_arms();
        player.tap(Action::Recentre);
        player.run(1.0);
        assert_eq!((player.now.player.eye_height, player.now.player.crouch), (eyes, 0.0));
        assert_near(player.bone("pelvis").y / eyes, 0.57, 0.025);
        assert_near(player.bone("foot_l").y, 0.047 * eyes, 0.02);
        assert_eq!(player.now.player.arm_scale, 1.0, "hanging arms are not measured");
    }
}

#[test]
fn a_seated_player_stands_at_their_own_height_and_can_still_duck() {
    let mut player = Player::new();
    player.set(|settings| settings.seated_eye_height = Some(1.65));
    player.controls.head.pos.y = 1.15;
    player.tap(Action::Recentre);
    player.run(0.5);
    assert_near(player.now.player.head.pos.y, 1.65, 0.001);
    assert_eq!(player.now.player.crouch, 0.0);
    player.controls.head.pos.y = 0.8;
    player.run(0.1);
    assert!(player.now.player.crouch > 0.2);
}

#[test]
fn arms_that_are_spread_at_a_recentre_are_measured_and_then_just_reach() {
    for half_span in [0.72, 0.9] {
        let mut player = Player::new();
        for side in Side::BOTH {
            let hand = Pose::new(Vec3::new(half_span, 1.43, 0.13), rolled(90.0));
            player.controls.hands[side].pose = hand.for_side(side);
        }
        player.tap(Action::Recentre);
        player.run(0.5);
        let [shoulder, elbow, wrist] =
            ["shoulder_r", "elbow_r", "wrist_r"].map(|name| player.bone(name));
        assert_near(wrist.x, half_span - 0.077, 0.02);
        assert!(degrees_between(elbow - shoulder, wrist - elbow) < 35.0);
    }
}

#[test]
fn a_headset_that_pauses_on_its_way_up_and_passes_over_the_head_is_measured_as_worn() {
    let mut player = Player::new();
    player.controls.head.pos.y = 0.75;
    player.tap(Action::Recentre);
    for (height, seconds) in [(0.75, 30.0), (1.15, 1.0), (1.85, 0.15), (1.62, 1.0), (1.2, 1.0)] {
        player.controls.head.pos.y = height;
        player.run(seconds);
    }
    assert_eq!(player.now.player.eye_height, 1.62);
}
