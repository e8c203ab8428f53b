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
