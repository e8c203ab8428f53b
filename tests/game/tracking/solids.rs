//! Nothing is taken, struck or fired across a solid that the body is behind.

use super::*;
use crate::staging::start_with;

/// The wall is 10 cm thick, and its near face is 35 cm ahead.
fn put_head_through_wall(player: &mut Player) {
    player.add_box(Vec3::new(-4.0, 0.0, -0.45), Vec3::new(4.0, 4.0, -0.35));
    player.run(0.1);
    player.controls.head.pos.z = -0.55;
    player.run(0.1);
}

#[test]
fn a_pistol_beyond_a_wall_is_not_pulled_by_a_head_that_is_through_it() {
    for has_wall in [false, true] {
        let start = start_with(r#"guns: [("pistol", (at: Xyz(0.0, 0.02, -3.0)))],"#);
        let mut player = Player::from_start(start, Player::HZ);
        let hand = &mut player.controls.hands.right;
        hand.pose =
            facing(hand.pose.pos, player.now.items[0].pose.pos) * Pose::turned(pitched(68.0));
        if has_wall {
            put_head_through_wall(&mut player);
        }
        player.controls.hands.right.grip = 1.0;
        player.run(0.5);
        assert_eq!(player.now.player.right.holding.is_some(), !has_wall);
    }
}

#[test]
fn a_guard_beyond_a_wall_is_not_struck_or_shot() {
    for has_wall in [false, true] {
        let mut shooter =
            Shooter::arm(Player::before_guard(Player::HZ, 0.9), "pistol", Side::Right);
        shooter.controls.hands.right.pose.pos = Vec3::new(0.0, 1.3, -0.1);
        if has_wall {
            put_head_through_wall(&mut shooter);
        }
        shooter.tap(Action::Strike);
        shooter.controls.hands.right.pose.pos.z = -0.55;
        shooter.run(0.3);
        shooter.controls.hands.right.trigger = 1.0;
        shooter.run(0.1);
        assert_eq!(count(&shooter.take_events(), "hit"), if has_wall { 0 } else { 2 });
    }
}

#[test]
fn a_ledge_and_a_grapple_node_beyond_a_wall_are_not_taken_hold_of() {
    for has_wall in [false, true] {
        let mut player = Player::new();
        player.add_box(Vec3::new(-2.0, 1.9, -3.0), Vec3::new(2.0, 2.0, -0.7));
        player.command(GameCommand::Node(Vec3::new(0.0, 1.5, -9.0)));
        if has_wall {
            put_head_through_wall(&mut player);
        }
        player.controls.hands.right.pose.pos = Vec3::new(0.0, 2.05, -0.75);
        player.controls.hands.right.grip = 1.0;
        player.run(0.1);
        assert_eq!(count(&player.take_events(), "ledge_grip"), usize::from(!has_wall));
        assert_eq!(player.now.player.node.is_some(), !has_wall);
    }
}

#[test]
fn a_hand_that_has_gone_round_a_walls_end_does_not_stay_beyond_it_as_the_body_walks_on() {
    let mut player = Player::new();
    player.add_box(Vec3::new(0.5, 0.0, -0.4), Vec3::new(9.0, 4.0, -0.35));
    player.controls.hands.right.pose.pos = Vec3::new(0.2, 1.4, -0.6);
    player.controls.movement = Vec2::X;
    player.run(1.5);
    assert!(player.feet().x > 2.0 && player.now.player.right.pose.pos.z > -0.35);
}
