//! Leaning over an edge, and a head that jumps over one, leave the body on the roof.

use proptest::prelude::*;

use super::*;

fn lean(player: &mut Player, metres: f32) {
    for _ in 0..player.frames_in(metres) {
        player.shift_room(Pose::at(Vec3::NEG_Z * player.dt()));
        player.step();
    }
    player.run(3.0);
}

#[test]
fn peering_over_an_edge_is_no_fall_and_no_fade() {
    for is_sudden in [false, true] {
        let mut player = Player::on_roofs_edge();
        match is_sudden {
            true => player.controls.head.pos = Vec3::new(0.0, 1.5, -0.45),
            false => lean(&mut player, 0.65),
        }
        assert_eq!(largest(player.snapshots_for(3.0).iter().map(|now| now.player.fade)), 0.0);
        assert_near(player.feet().y, 20.0, 0.001);
        assert_near(player.now.player.head.pos.z, player.controls.head.pos.z, 1e-4);
    }
}

#[test]
fn walking_off_in_the_room_or_by_the_stick_still_falls() {
    let mut player = Player::on_roofs_edge();
    lean(&mut player, 1.2);
    assert_near(player.feet().y, 0.0, 0.001);

    let mut player = Player::on_roofs_edge();
    lean(&mut player, 0.4);
    player.controls.movement = Vec2::Y;
    player.run(4.0);
    assert_near(player.feet().y, 0.0, 0.001);
}

#[test]
fn a_blip_in_a_late_frame_does_not_tip_someone_who_is_peering() {
    for hz in [5.0, 10.0, 30.0] {
        let mut player = Player::on_roofs_edge_at(hz);
        lean(&mut player, 0.45);
        for (blip, seconds) in [(-0.35, 0.0), (0.35, 3.0)] {
            player.controls.head.pos.z += blip;
            player.run(seconds);
        }
        assert_near(player.feet().y, 20.0, 0.001);
    }
}

#[test]
fn a_step_up_to_the_menu_does_not_leave_the_roof() {
    let mut player = Player::on_roofs_edge();
    player.tap(Action::Menu);
    lean(&mut player, 1.1);
    player.tap(Action::Menu);
    player.run(3.0);
    assert!(!player.now.paused && player.now.player.fade == 0.0);
    assert_near(player.feet().y, 20.0, 0.001);
}

#[test]
fn a_walk_in_the_room_goes_down_a_step() {
    let mut player = Player::new();
    player.add_box(Vec3::new(-2.0, 0.0, -0.15), Vec3::new(2.0, 0.25, 2.0));
    player.command(GameCommand::Place(Vec3::Y * 0.25));
    player.run(0.5);
    lean(&mut player, 0.6);
    assert_at(player.feet(), Vec3::NEG_Z * 0.48, 0.02);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_head_that_jumps_is_shown_at_once_and_takes_nobody_off_the_roof(
        jump in (-3.0_f32..3.0, -0.5_f32..0.5, -3.0_f32..0.0),
        comes_back in any::<bool>(),
    ) {
        let mut player = Player::on_roofs_edge();
        let (jump, head) = (Vec3::from(jump), player.now.player.head.pos);
        player.controls.head.pos += jump;
        player.step();
        assert_at(player.now.player.head.pos, head + jump, 1e-3);
        player.controls.head.pos -= jump * f32::from(comes_back);
        player.run(2.0);
        prop_assert_eq!((player.now.player.mode, player.now.player.fade), (Mode::Ground, 0.0));
        assert_near(player.feet().y, 20.0, 0.001);
    }
}
