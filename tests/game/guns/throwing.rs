//! Throwing things, and pulling them back.

use super::prelude::*;

fn swing(shooter: &mut Shooter, velocity: Vec3, seconds: f32) {
    let stride = velocity * shooter.dt();
    for _ in 0..shooter.frames_in(seconds) {
        shooter.controller(shooter.main).pose.pos += stride;
        shooter.step();
    }
}

#[test]
fn a_throw_leaves_at_the_hands_velocity_plus_the_bodys() {
    const HAND: Vec3 = Vec3::new(1.0, 2.0, -4.0);
    for (side, hz) in [(Side::Left, 45.0), (Side::Right, 90.0), (Side::Right, 144.0)] {
        let mut shooter = Shooter::arm(Player::at_hz(hz), "pistol", side);
        shooter.controls.turn = 1.0;
        shooter.controls.movement = Vec2::X;
        shooter.run(0.6);
        swing(&mut shooter, HAND, 0.1);
        shooter.open(side);
        let (body, origin) = (shooter.now.player.vel, shooter.now.player.origin);
        assert!(body.length() > 1.0);
        assert_at(shooter.gun().vel, origin.rot * HAND + body, 0.05);
    }
}

#[test]
fn fingers_that_open_a_little_late_still_throw_and_after_a_pause_drop() {
    for (pause, speed) in [(0.05, 5.0), (0.3, 0.0)] {
        let mut shooter = Shooter::new("pistol");
        swing(&mut shooter, Vec3::NEG_Z * 5.0, 0.1);
        shooter.run(pause);
        shooter.open(Side::Right);
        assert_near(shooter.gun().vel.length(), speed, 0.05);
    }
}

#[test]
fn neither_a_snap_turn_nor_a_jump_in_tracking_is_a_throw() {
    let mut shooter = Shooter::new("pistol");
    shooter.run(0.2);
    shooter.controls.turn = 1.0;
    shooter.step();
    shooter.controls.hands.right.pose.pos.x += 0.5;
    shooter.step();
    shooter.open(Side::Right);
    assert_near(shooter.gun().vel.length(), 0.0, 0.01);
}

#[test]
fn a_gun_thrown_hard_at_a_thin_wall_stays_on_this_side() {
    let mut shooter = Shooter::new("pistol");
    shooter.command(GameCommand::Block { pos: Vec3::NEG_Z * 4.0, size: Vec3::new(9.0, 9.0, 0.05) });
    swing(&mut shooter, Vec3::NEG_Z * 15.0, 0.06);
    shooter.open(Side::Right);
    shooter.run(3.0);
    let lying = shooter.gun().pose.pos;
    assert!((-4.0..-1.0).contains(&lying.z) && (0.0..0.2).contains(&lying.y), "{lying}");
    assert!(count(&shooter.take_events(), "clatter") > 0);
}

/// Points a hand at a pistol that lies that far ahead, and grips.
fn grip_toward(distance: f32, degrees_wide: f32, side: Side, wall: bool) -> Player {
    let guns = format!(r#"guns: [("pistol", (at: Xyz(0.0, 0.02, {:?})))],"#, -distance);
    let mut player = Player::from_start(start_with(&guns), Player::HZ);
    if wall {
        player.command(GameCommand::Block { pos: Vec3::NEG_Z, size: Vec3::new(9.0, 9.0, 0.1) });
    }
    let hand = &mut player.controls.hands[side];
    let toward = facing(hand.pose.pos, player.now.items[0].pose.pos);
    hand.pose = toward * Pose::turned(yawed(degrees_wide) * hand.aim.inverse());
    player.step();
    player.controls.hands[side].grip = 1.0;
    player.step();
    player
}

#[test]
fn a_loose_gun_a_few_metres_off_flies_to_the_hand_that_points_and_grips() {
    for side in Side::BOTH {
        let mut player = grip_toward(3.5, 5.0, side, false);
        let hand = player.controls.hands[side].pose;
        assert!(player.now.items[0].pose.pos.distance(hand.pos) > 3.0);
        player.controls.hands[side].trigger = 1.0;
        for _ in 0..player.frames_in(0.6) {
            let earlier = player.now.items[0].pose.pos;
            player.step();
            assert_at(player.now.items[0].pose.pos, earlier, 0.2);
            assert_same_pose(player.now.hand(side).pose, hand);
        }
        assert_same_pose(player.now.items[0].sockets["grip"], hand);
        assert_eq!(causes(&player.take_events(), "dry_fire"), ["not_in_hand"]);
    }
}

#[test]
fn nothing_is_pulled_from_far_off_from_the_side_or_through_a_wall() {
    for (distance, wide, wall) in [(8.0, 0.0, false), (3.5, 30.0, false), (3.5, 0.0, true)] {
        let player = grip_toward(distance, wide, Side::Right, wall);
        assert_eq!(player.now.player.right.holding, None);
    }
}
