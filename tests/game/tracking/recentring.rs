//! A recentre moves nobody, however late the runtime announces it.

use proptest::prelude::*;

use super::*;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_recentre_that_is_announced_late_puts_the_view_and_the_body_back(
        (x, z, yaw) in (-2.0_f32..2.0, -2.0_f32..2.0, -180.0_f32..180.0),
        frames_late in 0_usize..30,
    ) {
        let mut shooter = Shooter::arm(Player::on_roofs_edge(), "pistol", Side::Right);
        let before = shooter.now.player.clone();
        shooter.shift_room(Pose::new(Vec3::new(x, 0.0, z), yawed(yaw)));
        (0..frames_late).for_each(|_| shooter.step());
        shooter.tap(Action::Recentre);
        shooter.run(1.0);
        let after = &shooter.now.player;
        assert_at(after.head.pos, before.head.pos, 1e-3);
        assert_near(degrees_apart(after.head, before.head), 0.0, 0.05);
        assert_at(after.pos, before.pos, 0.01);
        prop_assert_eq!(after.right.holding, before.right.holding);
        prop_assert_eq!(shooter.take_events(), Vec::<serde_json::Value>::new());
    }
}

#[test]
fn a_recentre_undoes_neither_a_blip_nor_a_jump_of_long_ago() {
    let mut player = Player::new();
    for (x, seconds) in [(1.0, 2.0), (1.3, 0.0), (1.0, 0.05)] {
        player.controls.head.pos.x = x;
        player.run(seconds);
    }
    player.tap(Action::Recentre);
    assert_near(player.now.player.head.pos.x, 1.0, 1e-3);
}

#[test]
fn a_slight_recentre_and_one_in_late_frames_are_undone_too() {
    for (hz, metres, degrees) in [(90.0, 0.02, 8.0), (10.0, 0.25, 30.0), (10.0, 0.25, 0.0)] {
        let mut player = Player::at_hz(hz);
        player.run(0.5);
        let before = player.now.player.head;
        player.shift_room(Pose::new(Vec3::X * metres, yawed(degrees)));
        player.step();
        player.tap(Action::Recentre);
        assert_same_pose(player.now.player.head, before);
    }
}
