//! Wall running, wall jumps and hovering.

use super::*;

/// High up beside a wall on the right, moving along it.
fn beside_wall(speed: f32) -> Player {
    let mut player = Player::new();
    player.add_box(Vec3::new(0.4, 0.0, -500.0), Vec3::new(5.0, 2000.0, 50.0));
    player.launch(Vec3::Y * 500.0, Vec3::NEG_Z * speed);
    player.controls.movement = Vec2::new(0.6, f32::from(speed > 0.0) * 0.01);
    player.step();
    player
}

#[test]
fn a_wall_is_found_in_any_direction() {
    for turn in 0..12 {
        let yaw = turn as f32 * 31.0;
        let rot = Quat::from_rotation_y(yaw.to_radians());
        let at = rot * Vec3::X * 0.95;
        let wall = format!(
            "(at: Xyz({:?}, 50.0, {:?}), size: Xyz(1.0, 100.0, 100.0), yaw: Degrees({yaw:?}))",
            at.x, at.z
        );
        let mut player = on_floor_with(&wall, "");
        player.launch(Vec3::Y * 20.0, rot * Vec3::NEG_Z * 8.0);
        player.controls.head.rot = rot;
        player.controls.movement = Vec2::Y;
        player.run(1.0);
        assert_eq!(player.mode(), Mode::Wall, "at {yaw}°");
        assert!(player.ground_speed() >= 7.99);
    }
}

#[test]
fn on_a_wall_gravity_is_lower_and_a_faster_run_falls_more_slowly() {
    let falls = [0.0, 4.0, 9.0].map(|speed| {
        let mut player = beside_wall(speed);
        player.run(0.15);
        assert!(player.mode() == Mode::Wall && player.velocity().y > -0.5 * 11.0 * 0.17);
        player.run(3.0);
        -player.velocity().y
    });
    assert!(
        falls[0] < 6.0 && falls[0] > falls[1] + 1.0 && falls[1] > falls[2] + 0.5 && falls[2] > 0.5,
        "{falls:?}"
    );
}

#[test]
fn the_player_holds_round_a_convex_curve_until_the_stick_points_away() {
    let tower: String = (0..24)
        .map(|side| {
            format!(
                "(at: Xyz(0.0, 50.0, 0.0), size: Xyz(16.0, 100.0, 1.049), yaw: Degrees({:?})),",
                side as f32 * 7.5
            )
        })
        .collect();
    let mut player = on_floor_with(&tower, "");
    // The level starts inside the tower, and the first frame puts the player out of it.
    player.step();
    player.launch(Vec3::new(8.3, 50.0, 0.0), Vec3::NEG_Z * 9.0);
    player.controls.movement = Vec2::Y;
    for _ in 0..player.frames_in(3.0) {
        player.controls.head.rot = Quat::from_rotation_y(-player.feet().z.atan2(player.feet().x));
        player.step();
        assert_eq!(player.mode(), Mode::Wall, "at {}", player.feet());
    }
    assert!(player.feet().x < -5.0 && player.ground_speed() > 7.0, "{:?}", player.now.player);
    player.controls.movement = Vec2::X;
    player.step();
    assert_eq!(player.mode(), Mode::Air);
    player.run(0.7);
    assert!(player.feet().xz().length() > 10.0);
}

#[test]
fn a_wall_jump_ends_a_fall_and_its_height_scales_with_the_meter() {
    let mut player = beside_wall(8.0);
    let mut heights_per_power = Vec::new();
    for _ in 0..3 {
        player.launch(Vec3::Y * 500.0, Vec3::new(0.0, -20.0, -8.0));
        player.controls.movement = Vec2::ZERO;
        player.step();
        let (power, from) = (player.now.player.power, player.feet().y);
        player.tap(Action::Jump);
        assert!(
            player.velocity().x < -3.0 && player.velocity().y > 0.0 && player.velocity().z < -7.9
        );
        assert!(player.now.player.power < power - 0.2);
        player.run_until(1.0, |now| now.player.vel.y <= 0.0);
        heights_per_power.push((player.feet().y - from) / power);
    }
    for height in &heights_per_power {
        assert_near(*height, heights_per_power[0], 0.05);
    }
    player.run(25.0);
    assert_eq!(player.now.player.power, 1.0, "time restores it");
}

#[test]
fn one_wall_cannot_be_climbed_for_ever_at_any_mass_or_rhythm() {
    for mass in [Mass::Default, Mass::Light] {
        for (wait, action) in
            [(0.05, Action::Jump), (0.9, Action::Jump), (2.5, Action::Jump), (2.0, Action::Hover)]
        {
            let mut player = beside_wall(0.0);
            player.become_mass(mass);
            player.controls.movement = Vec2::X;
            let mut heights = Vec::new();
            while player.now.time < 30.0 {
                player.hold(action);
                player.run(0.1);
                player.release(action);
                player.run(wait);
                heights.push(player.feet().y);
            }
            let (earlier, later) = heights.split_at(heights.len() * 3 / 4);
            let top = |heights: &[f32]| heights.iter().copied().fold(0.0, f32::max);
            assert!(
                top(later) < top(earlier) && top(earlier) < 520.0,
                "{mass:?} every {wait} s: {heights:?}"
            );
        }
    }
}

#[test]
fn a_hover_eases_a_fall_to_a_slow_sink_and_weakens_with_the_meter() {
    let mut player = Player::new();
    player.launch(Vec3::Y * 500.0, Vec3::NEG_Y * 20.0);
    player.step();
    player.hold(Action::Hover);
    player.step();
    assert!((-20.0..-17.0).contains(&player.velocity().y));
    player.run(1.8);
    assert_near(player.velocity().y, -1.0, 0.05);
    player.run(5.0);
    assert_eq!((player.mode(), player.now.player.power), (Mode::Hover, 0.0));
    assert!((-8.0..-3.0).contains(&player.velocity().y));
    player.controls.movement = Vec2::X;
    player.run(0.5);
    assert!(player.velocity().x > 1.5, "a drained hover still steers");
}

#[test]
fn a_hover_pushes_off_the_floor() {
    let mut player = Player::new();
    player.hold(Action::Hover);
    player.run(2.0);
    assert!((0.3..1.0).contains(&player.feet().y) && player.velocity().y.abs() < 0.3);
}

#[test]
fn a_hover_lifts_the_player_up_a_wall_and_leaves_less_for_a_wall_jump() {
    let mut player = beside_wall(0.0);
    player.hold(Action::Hover);
    player.run(2.0);
    assert!(player.feet().y > 504.0);
    assert_near(player.now.player.power, 0.5, 0.02);
}

#[test]
fn a_hover_drags_high_speed_away() {
    let mut player = Player::new();
    player.launch(Vec3::Y * 500.0, Vec3::NEG_Z * 30.0);
    player.hold(Action::Hover);
    player.run(2.0);
    assert!((2.9..4.0).contains(&player.ground_speed()));
}

#[test]
fn one_button_for_jump_and_hover_still_hops() {
    let mut player = Player::new();
    player.sprint_up();
    for _ in 0..6 {
        player.controls.held.extend([Action::Jump, Action::Hover]);
        player.run(0.3);
        player.controls.held = [Action::Sprint].into();
        player.run_until(2.0, |now| now.player.vel.y < 0.0 && now.player.pos.y < 0.5);
    }
    assert_near(player.ground_speed(), 14.5, 0.01);
    assert_eq!(player.now.player.power, 1.0);
}

#[test]
fn a_drained_hover_comes_down_once() {
    let mut player = Player::new();
    player.hold(Action::Hover);
    player.run(8.0);
    assert!(player.feet().y < 0.01 && count(&player.take_events(), "land") <= 2);
}

#[test]
fn a_jump_that_is_held_into_a_wall_run_does_not_hover() {
    let mut player = beside_wall(8.5);
    player.launch(Vec3::ZERO, Vec3::NEG_Z * 8.5);
    player.controls.held.extend([Action::Jump, Action::Hover]);
    player.run(1.5);
    assert!(player.mode() == Mode::Wall && player.ground_speed() > 8.4);
}

#[test]
fn a_run_passes_ribs_on_its_wall_and_keeps_its_speed() {
    for depth in [0.03, 0.1, 0.2] {
        let mut player = beside_wall(8.5);
        player.add_box(Vec3::new(0.4 - depth, 0.0, -6.3), Vec3::new(0.5, 900.0, -6.0));
        player.take_events();
        player.run(1.5);
        assert!(
            player.mode() == Mode::Wall && player.velocity().z < -8.3,
            "{depth}: {}",
            player.velocity()
        );
        assert!(!player.has_had("wall_touch"));
        for _ in 0..player.frames_in(1.0) {
            player.step();
            assert_near(player.feet().x, 0.15, 0.003);
        }
    }
}

#[test]
fn a_hover_up_a_wall_gets_round_the_lip_of_its_roof() {
    let mut player = Player::on_level("rooftop");
    player.controls.head.rot = Quat::from_rotation_y(-std::f32::consts::FRAC_PI_2);
    player.launch(Vec3::new(12.5, -4.0, -12.0), Vec3::ZERO);
    player.controls.movement = Vec2::Y;
    player.controls.held.extend([Action::Jump, Action::Hover]);
    player.run_until(4.0, |now| now.player.pos.x > 13.5 && now.player.pos.y > -0.6);
}
