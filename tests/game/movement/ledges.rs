//! Pulling up onto a ledge.

use parapet_core::Side;

use super::*;

fn below_ledge(height: f32) -> Player {
    let mut player = Player::new();
    player.add_box(Vec3::new(-3.0, 0.0, -20.0), Vec3::new(3.0, height, -0.4));
    player.step();
    player
}

#[test]
fn the_jump_button_pulls_up_onto_a_ledge_that_a_jump_alone_does_not_reach() {
    for (presses_again, height, gets_up) in
        [(true, 3.6, true), (false, 3.6, false), (true, 6.0, false)]
    {
        let mut player = below_ledge(height);
        player.tap(Action::Jump);
        player.run(0.5);
        if presses_again {
            player.tap(Action::Jump);
        }
        player.run(2.0);
        assert_eq!(player.mode(), Mode::Ground);
        assert_near(player.feet().y, if gets_up { height } else { 0.0 }, 0.01);
    }
}

#[test]
fn there_is_no_pulling_up_into_a_gap_too_low_for_the_body() {
    let mut player = below_ledge(3.0);
    player.add_box(Vec3::new(-3.0, 3.6, -20.0), Vec3::new(3.0, 9.0, -0.4));
    player.controls.movement = Vec2::Y;
    player.hold(Action::Jump);
    player.run(2.0);
    assert!(!player.has_had("pull_up") && player.feet().y < 0.01);
}

#[test]
fn a_hand_hangs_from_a_ledge_and_pulling_it_down_lifts_the_body_over() {
    for side in Side::BOTH {
        let mut player = below_ledge(2.0);
        player.command(GameCommand::Give { side: side.other(), gun: "pistol".into() });
        player.controls.hands[side].pose.pos = Vec3::new(0.0, 2.05, -0.45);
        player.run(0.1);
        player.controls.hands[side].grip = 1.0;
        player.step();
        assert!(player.has_had("ledge_grip"));
        let pull_to = |player: &mut Player, height: f32| {
            while player.controls.hands[side].pose.pos.y > height {
                player.controls.hands[side].pose.pos.y -= 0.01;
                player.step();
            }
        };
        pull_to(&mut player, 1.55);
        player.run(1.0);
        assert_near(player.feet().y, 0.5, 0.02);
        assert_near(
            player.now.player.origin.pos.y + player.controls.hands[side].pose.pos.y,
            2.05,
            0.005,
        );
        pull_to(&mut player, 1.0);
        player.run(1.5);
        assert_eq!(player.mode(), Mode::Ground);
        assert_near(player.feet().y, 2.0, 0.01);
    }
}

#[test]
fn letting_go_of_a_ledge_falls() {
    let mut player = below_ledge(2.0);
    player.controls.hands.left.pose.pos = Vec3::new(0.0, 2.05, -0.45);
    player.controls.hands.left.grip = 1.0;
    player.step();
    player.controls.hands.left.pose.pos.y -= 0.3;
    player.run(0.5);
    assert!(player.feet().y > 0.25);
    player.controls.hands.left.grip = 0.0;
    player.run(0.6);
    assert_near(player.feet().y, 0.0, 0.001);
}
