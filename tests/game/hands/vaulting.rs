//! Going over what is low.

use super::*;

/// A wall 8 m ahead.
fn hurdle(height: f32, depth: f32) -> String {
    format!(
        "(at: Xyz(0.0, {:?}, {:?}), size: Xyz(40.0, {height:?}, {depth:?})),",
        height / 2.0,
        -8.0 - depth / 2.0
    )
}

/// Sprinting at a railing on the edge of a roof 10 m up.
fn toward_a_drop() -> Player {
    let railing = r#"parts: [(part: "railing", at: Xyz(0.0, 10.0, -7.9), yaw: Degrees(90.0))],"#;
    let mut player = among("(at: Xyz(0.0, 5.0, 0.0), size: Xyz(8.0, 10.0, 16.0)),", railing);
    player.move_to(Vec3::Y * 10.0);
    player.sprint();
    player
}

#[test]
fn a_sprint_goes_over_anything_up_to_the_waist_and_loses_no_speed() {
    for (height, depth, hz) in
        [(0.45, 0.2, 90.0), (0.8, 1.0, 45.0), (1.1, 0.1, 144.0), (1.1, 3.0, 30.0)]
    {
        let [mut free, mut vaulter] = [String::new(), hurdle(height, depth)]
            .map(|blocks| Player::from_start(floor_with(&blocks, ""), hz));
        for player in [&mut free, &mut vaulter] {
            player.sprint();
            player.run(3.0);
        }
        assert_eq!(vaulter.take("vault").len(), 1, "{height} m");
        assert_at(vaulter.feet(), free.feet(), 0.3);
    }
}

#[test]
fn a_walk_a_higher_wall_or_the_setting_stops_at_it() {
    for (height, stick, auto_vault) in [(0.8, 0.9, true), (1.5, 1.0, true), (0.8, 1.0, false)] {
        let mut player = among(&hurdle(height, 0.3), "");
        player.set(|it| it.auto_vault = auto_vault);
        player.step();
        if stick == 1.0 {
            player.sprint();
        }
        player.controls.movement = Vec2::Y * stick;
        player.run(6.0);
        assert_at(player.feet(), Vec3::NEG_Z * 7.75, 0.15);
    }
}

#[test]
fn a_hand_on_the_top_vaults_from_a_walk() {
    for side in Side::BOTH {
        let mut player = among(&hurdle(1.0, 0.3), "");
        player.hand_to(side, Vec3::new(0.1, 1.06, -0.55));
        player.controls.movement = Vec2::Y * 0.6;
        player.run_until(9.0, |now| now.player.grips[side].reach.is_some());
        player.grip(side, true);
        player.run(1.5);
        assert!(has_event(&mut player, "vault") && player.feet().z < -9.0, "{}", player.feet());
    }
}

#[test]
fn a_railing_over_a_drop_stops_a_sprint_until_a_jump_or_a_hand_asks() {
    let by_jump: fn(&mut Player) = |it| it.tap(Action::Jump);
    let by_hand: fn(&mut Player) = |it| it.close_on(Side::Left, Vec3::new(0.0, 11.1, -7.9));
    for ask in [by_jump, by_hand] {
        let mut player = toward_a_drop();
        player.run(3.0);
        assert_at(player.feet(), Vec3::new(0.0, 10.0, -7.6), 0.15);
        ask(&mut player);
        player.run_until(4.0, |now| now.player.pos.y < 9.0);
    }
}

#[test]
fn leaning_on_a_low_wall_does_not_go_over_it() {
    let mut player = among("(at: Xyz(0.0, 0.55, -0.5), size: Xyz(8.0, 1.1, 0.2)),", "");
    player.close_on(Side::Right, Vec3::new(0.2, 1.12, -0.42));
    player.shift_hand(Side::Right, Vec3::NEG_Y * 0.3, 0.6);
    player.run(1.0);
    player.grip(Side::Right, false);
    player.run(1.0);
    assert_at(player.feet(), Vec3::ZERO, 0.01);
}

#[test]
fn a_sprint_stops_at_a_console() {
    let goal = "Work(consoles: [(at: Xyz(0.0, 0.0, -8.0))], takes: Seconds(1.0))";
    let mut player = among("", &mission(goal));
    player.sprint();
    player.run(3.0);
    assert_at(player.feet(), Vec3::NEG_Z * 7.55, 0.15);
}

#[test]
fn stairs_are_run_up_and_not_vaulted() {
    let mut player = Player::on_level("gym");
    player.move_to(Vec3::new(12.0, 0.0, 0.0));
    player.sprint();
    player.run_until(6.0, |now| now.player.pos.y > 5.9);
    assert!(!has_event(&mut player, "vault"));
}
