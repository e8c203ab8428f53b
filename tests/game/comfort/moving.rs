//! Turning, steering, teleporting and a slower game.

use parapet_core::{Pose, Socket};

use super::*;
use crate::{coop::sharing::pointing, guns::Shooter};

const HAND: Vec3 = Vec3::new(0.2, 1.3, -0.2);

fn yaw(player: &Player) -> f32 {
    player.now.player.head.yaw().to_degrees()
}

/// Aims that many degrees above the horizon, and lets go.
fn teleport(player: &mut Player, degrees: f32) {
    player.controls.hands.right.pose = pointing(HAND, HAND + pitched(degrees) * Vec3::NEG_Z);
    player.hold(Action::Dash);
    player.run(0.1);
    player.release(Action::Dash);
    player.run(0.05);
}

#[test]
fn each_snap_turn_is_of_its_own_size() {
    for degrees in [30.0, 45.0, 90.0] {
        let mut player = player_with(|it| it.snap_turn = degrees);
        player.controls.turn = 1.0;
        player.run(0.5);
        assert_near(yaw(&player), -degrees, 0.01);
    }
}

#[test]
fn a_smooth_turn_goes_at_its_speed_about_the_head_and_narrows_the_view() {
    for speed in [60.0, 180.0] {
        let mut player = player_with(|it| (it.smooth_turn, it.turn_speed) = (true, speed));
        player.controls.head.pos.x = 0.15;
        player.run(0.5);
        let head = player.now.player.head.pos;
        player.controls.turn = -1.0;
        player.run(0.5);
        assert_near(yaw(&player), speed / 2.0, 0.1);
        assert_at(player.now.player.head.pos, head, 0.001);
        assert!(player.now.player.vignette > 0.2);
    }
}

#[test]
fn the_stick_goes_the_way_of_the_head_or_of_its_own_hand() {
    for (by_hand, way) in [(false, Vec3::NEG_Z), (true, Vec3::X)] {
        let mut player = player_with(|it| it.move_by_hand = by_hand);
        player.controls.hands.left.pose = pointing(HAND, HAND + Vec3::X);
        player.controls.movement = Vec2::Y;
        player.run(1.0);
        assert_near(degrees_between(player.now.player.vel, way), 0.0, 0.5);
    }
}

#[test]
fn a_teleport_ends_where_its_arc_does_with_no_motion_in_between() {
    let mut player = player_with(|it| it.teleport = true);
    teleport(&mut player, 0.0);
    // Thrown level at 8.5 m/s from 1.3 m up.
    assert_at(player.feet(), Vec3::new(0.2, 0.0, -0.2 - 8.5 * (2.6_f32 / 9.8).sqrt()), 0.05);
    assert!(player.now.player.vel == Vec3::ZERO && player.now.player.fade > 0.5);
    assert_eq!(count(&player.take_events(), "dash"), 0);
}

#[test]
fn a_teleport_does_not_pass_a_wall_even_one_that_the_hand_is_through() {
    for near_face in [-3.0, -0.45] {
        let mut player = player_with(|it| it.teleport = true);
        player.add_box(Vec3::new(-9.0, 0.0, near_face), Vec3::new(9.0, 9.0, near_face - 0.1));
        player.step();
        player.controls.hands.right.pose = pointing(HAND.with_z(-0.7), HAND.with_z(-5.0));
        player.tap(Action::Dash);
        player.step();
        assert_eq!(causes(&player.take_events(), "refused"), ["nowhere_to_land"]);
        assert_at(player.feet(), Vec3::ZERO, 0.01);
    }
}

#[test]
fn a_rifle_in_both_hands_arrives_in_the_same_frame_as_a_teleport_still_held() {
    let mut shooter = Shooter::arm(player_with(|it| it.teleport = true), "rifle", Side::Right);
    shooter.support();
    shooter.run(0.5);
    let id = shooter.id;
    let before = shooter.gun().pose.within(shooter.now.player.head);
    for now in shooter.watch(|it| {
        it.tap(Action::Dash);
        it.run(0.3);
    }) {
        let gun: Pose = now.item(id).pose.within(now.player.head);
        assert_at(gun.pos, before.pos, 0.001);
        assert_eq!(now.player.left.socket, Some(Socket::Foregrip));
    }
    assert!(shooter.feet().z < -3.0);
}

#[test]
fn in_a_slower_game_a_jump_is_as_high_and_takes_longer() {
    let [whole, half] = [1.0, 0.5].map(|speed| {
        let mut player = player_with(|it| it.game_speed = speed);
        let first = player.now.frame;
        player.tap(Action::Jump);
        (player.run_to_landing(), (player.now.frame - first) as f32)
    });
    assert_near(half.0, whole.0, 0.01);
    assert_near(half.1 / whole.1, 2.0, 0.05);
}

#[test]
fn a_toggled_crouch_lasts_until_the_next_press() {
    for is_toggled in [false, true] {
        let mut player = player_with(|it| it.toggle_crouch = is_toggled);
        for crouch in [f32::from(is_toggled), 0.0] {
            player.tap(Action::Crouch);
            player.run(1.0);
            assert_near(player.now.player.crouch, crouch, 0.02);
        }
    }
}

#[test]
fn short_teleports_darken_the_view_at_most_three_times_a_second() {
    let mut player = player_with(|it| it.teleport = true);
    (0..20).for_each(|_| teleport(&mut player, -70.0));
    let hops = count(&player.take_events(), "footstep");
    assert!((5..=9).contains(&hops), "{hops} in three seconds");
}

#[test]
fn a_seated_player_who_was_measured_on_their_feet_is_measured_again_in_the_chair() {
    let mut player = player_with(|it| it.seated_eye_height = Some(1.65));
    player.tap(Action::Recentre);
    player.controls.head.pos.y = 1.2;
    player.run(1.0);
    assert!(player.now.player.crouch > 0.3);
    player.run(3.0);
    assert_near(player.now.player.head.pos.y, 1.65, 0.01);
}
