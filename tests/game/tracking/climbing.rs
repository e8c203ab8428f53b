//! A climber hangs on through whatever tracking does.

use super::*;

const HANGING_HAND: Vec3 = Vec3::new(0.0, 1.55, -0.45);

/// By the right hand, with the feet 0.5 m up.
fn hanging(hz: f64) -> Player {
    let mut player = Player::at_hz(hz);
    player.add_box(Vec3::new(-3.0, 0.0, -4.4), Vec3::new(3.0, 2.0, -0.4));
    player.controls.hands.right.pose.pos = HANGING_HAND.with_y(2.05);
    player.run(0.2);
    player.controls.hands.right.grip = 1.0;
    player.step();
    player.controls.hands.right.pose.pos = HANGING_HAND;
    player.run(0.8);
    assert_hangs(&player);
    player
}

#[track_caller]
fn assert_hangs(player: &Player) {
    assert_eq!(player.now.player.mode, Mode::Climb);
    assert_near(player.feet().y, 0.5, 0.02);
}

fn assert_letting_go_falls(player: &mut Player) {
    player.controls.hands.right.grip = 0.0;
    player.run(0.8);
    assert_near(player.feet().y, 0.0, 0.001);
}

#[test]
fn a_dropout_of_any_length_leaves_the_climber_where_they_hang() {
    for seconds in [0.0, 0.3, 5.0] {
        let mut player = hanging(Player::HZ);
        player.controls.hands.right.tracked = false;
        player.controls.hands.right.pose.pos = Vec3::ZERO;
        player
            .snapshots_for(seconds)
            .iter()
            .for_each(|now| assert_near(now.player.pos.y, 0.5, 0.02));
        player.controls.hands.right.tracked = true;
        player.controls.hands.right.pose.pos = HANGING_HAND;
        player.run(1.0);
        assert_hangs(&player);
        assert_letting_go_falls(&mut player);
    }
}

#[test]
fn a_blip_of_the_hand_does_not_move_the_view_at_all() {
    for blip in [Vec3::Y * 0.1, Vec3::NEG_Y * 0.6, Vec3::Z * 2.0] {
        let mut player = hanging(Player::HZ);
        let head = player.now.player.head.pos;
        for (offset, seconds) in [(blip, 0.03), (Vec3::ZERO, 0.5)] {
            player.controls.hands.right.pose.pos = HANGING_HAND + offset;
            player
                .snapshots_for(seconds)
                .iter()
                .for_each(|now| assert_at(now.player.head.pos, head, 1e-3));
        }
        assert_hangs(&player);
    }
}

#[test]
fn a_hand_that_flies_off_and_comes_back_or_a_head_that_jumps_drops_nobody() {
    let mut player = hanging(Player::HZ);
    for offset in [Vec3::new(1.0, -1.0, 1.5), Vec3::ZERO] {
        player.controls.hands.right.pose.pos = HANGING_HAND + offset;
        player.controls.head.pos.z = offset.z / 2.0;
        player.run(1.0);
        assert_hangs(&player);
    }
}

#[test]
fn after_the_menu_or_the_dashboard_the_hand_holds_on_until_it_is_next_squeezed() {
    let by_menu: fn(&mut Player) = |player| player.tap(Action::Menu);
    let by_dashboard: fn(&mut Player) = |player| player.controls.is_away = true;
    for leave in [by_menu, by_dashboard] {
        let mut player = hanging(Player::HZ);
        leave(&mut player);
        player.controls.hands.right.grip = 0.0;
        player.controls.hands.right.pose.pos.y = 1.0;
        player.run(0.5);
        player.controls.is_away = false;
        player.step();
        player.tap(Action::Menu);
        player.run(1.0);
        assert!(!player.now.paused);
        assert_hangs(&player);
        player.controls.hands.right.pose.pos.y = 1.4;
        player.run(0.3);
        player.controls.hands.right.grip = 1.0;
        player.run(0.5);
        assert_hangs(&player);
        assert_letting_go_falls(&mut player);
    }
}

#[test]
fn a_pull_in_late_frames_is_no_faster_than_the_hand() {
    let mut player = hanging(5.0);
    player.controls.hands.right.pose.pos.y -= 0.2;
    player.step();
    assert_near(player.feet().y, 0.7, 0.02);
    assert_near(player.now.player.vel.y, 1.0, 0.1);
}

#[test]
fn a_glide_is_steered_through_a_dropout_as_it_was() {
    let [steady, dropped] = [true, false].map(|stays_tracked| {
        let mut player = Player::new();
        player.launch(Vec3::Y * 200.0, Vec3::NEG_Z * 15.0);
        player.hold(Action::Glide);
        player.run(0.3);
        player.controls.hands.right.pose.pos.y -= 0.15;
        player.run(0.3);
        player.controls.hands.right.tracked = stays_tracked;
        player.run(0.1);
        player.controls.hands.right.tracked = true;
        player.run(1.0);
        player.feet()
    });
    assert!(steady.x > 1.0, "it banks to the right");
    assert_at(dropped, steady, 0.01);
}
