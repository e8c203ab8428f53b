//! Stairs, slopes, seams and walls.

use super::*;

fn stairs(player: &mut Player, rise: f32, tread: f32) {
    for step in 1..=30 {
        let (top, edge) = (rise * step as f32, -10.0 - tread * step as f32);
        player.add_box(Vec3::new(-2.0, 0.0, -40.0), Vec3::new(2.0, top, edge));
    }
}

/// The least speed, and the sharpest change in the head's climb in m/s, until `done`.
fn smoothness(player: &mut Player, done: impl Fn(Vec3) -> bool) -> (f32, f32) {
    let (mut slowest, mut sharpest, mut climb) = (f32::MAX, 0.0_f32, 0.0);
    while !done(player.feet()) {
        let before = player.now.player.head.pos.y;
        player.step();
        assert_eq!(player.mode(), Mode::Ground, "at {}", player.feet());
        let now = (player.now.player.head.pos.y - before) / player.dt();
        sharpest = sharpest.max((now - std::mem::replace(&mut climb, now)).abs());
        slowest = slowest.min(player.ground_speed());
        assert!(player.now.time < 60.0);
    }
    (slowest, sharpest)
}

#[test]
fn stairs_never_snag_and_the_view_glides_over_them() {
    for (hz, rise, tread, sprints) in
        [(90.0, 0.18, 0.28, false), (45.0, 0.18, 0.28, true), (144.0, 0.25, 0.42, true)]
    {
        let mut player = Player::at_hz(hz);
        stairs(&mut player, rise, tread);
        player.sprint_up();
        if !sprints {
            player.release(Action::Sprint);
            player.launch(Vec3::NEG_Z * 9.0, Vec3::NEG_Z * 2.0);
            player.step();
        }
        let speed = player.ground_speed();
        let up = smoothness(&mut player, |feet| feet.z < -26.0);
        assert_near(player.feet().y, 30.0 * rise, 0.001);
        player.controls.movement = Vec2::NEG_Y;
        player.run(0.7);
        let down = smoothness(&mut player, |feet| feet.z > -8.0);
        for (slowest, sharpest) in [up, down] {
            assert_near(slowest, speed, 0.01);
            // Unsmoothed, a step would be a change of its whole rise in one frame.
            assert!(sharpest < 0.3 * rise * hz as f32, "{sharpest} m/s at {hz} Hz");
        }
    }
}

#[test]
fn slopes_are_walked_up_and_down_without_leaving_them_and_cliffs_are_not() {
    for degrees in [10.0, 30.0, 48.0, 60.0] {
        let mut player = on_floor_with(&slope(degrees), "");
        player.launch(Vec3::NEG_Z * 12.0, Vec3::ZERO);
        player.controls.head.rot = Quat::from_rotation_y(std::f32::consts::PI);
        player.sprint_up();
        if degrees > 50.0 {
            player.run(3.0);
            assert!(player.feet().y < 0.5);
            continue;
        }
        let (slowest, _) = smoothness(&mut player, |feet| feet.z > 10.0);
        assert_near(slowest, 8.5, 0.01);
        assert_near(player.feet().y, player.feet().z * degrees.to_radians().tan(), 0.01);
        player.controls.movement = Vec2::NEG_Y;
        smoothness(&mut player, |feet| feet.z < -2.0);
    }
}

#[test]
fn a_wall_made_of_many_blocks_is_slid_along_without_catching_or_shaking() {
    let mut player = Player::new();
    for piece in 0..20 {
        let z = -2.0 * piece as f32;
        player.add_box(Vec3::new(0.5, 0.0, z - 2.0), Vec3::new(1.0, 3.0, z));
    }
    player.controls.movement = Vec2::ONE;
    player.run(1.0);
    let start = player.now.player.head.pos;
    for _ in 0..player.frames_in(8.0) {
        player.step();
        let head = player.now.player.head.pos;
        assert!(
            head.xy().distance(start.xy()) < 0.003 && player.velocity().z < -1.3,
            "{head} {}",
            player.velocity()
        );
    }
}

#[test]
fn a_low_roof_stops_a_standing_player_and_keeps_a_stooping_one_down() {
    let mut player = Player::new();
    player.add_box(Vec3::new(-3.0, 1.3, -4.0), Vec3::new(3.0, 2.0, -1.0));
    player.controls.movement = Vec2::Y;
    player.run(1.5);
    assert!(player.feet().z > -1.0);
    player.hold(Action::Crouch);
    player.run(1.5);
    player.release(Action::Crouch);
    player.run(0.5);
    assert!(
        player.feet().z < -2.0
            && player.now.player.head.pos.y < 1.3
            && player.now.player.fade < 0.5
    );
    player.run(3.0);
    assert_near(player.now.player.head.pos.y, 1.7, 0.001);
}

#[test]
fn a_player_wedged_between_steep_slopes_can_jump() {
    let vee = "(at: Xyz(0.0, 10.0, 0.0), size: Xyz(20.0, 0.2, 12.0), pitch: Degrees(58.0)),
        (at: Xyz(0.0, 10.0, 0.0), size: Xyz(20.0, 0.2, 12.0), pitch: Degrees(-58.0)),";
    let mut player = on_floor_with(vee, "");
    player.launch(Vec3::Y * 13.0, Vec3::ZERO);
    player.run(2.0);
    let bottom = player.feet().y;
    player.tap(Action::Jump);
    player.run(0.5);
    assert!(bottom > 9.0 && player.feet().y > bottom + 1.5);
}

#[test]
fn a_player_put_inside_a_block_comes_out() {
    let mut player = Player::new();
    player.add_box(Vec3::new(-3.0, 0.0, -3.0), Vec3::new(3.0, 2.5, 3.0));
    player.run(2.0);
    assert_near(player.feet().y, 2.5, 0.01);
}

#[test]
fn a_jump_up_a_slope_adds_to_the_climb() {
    let mut player = on_floor_with(&slope(30.0), "");
    player.controls.head.rot = Quat::from_rotation_y(std::f32::consts::PI);
    player.sprint_up();
    player.tap(Action::Jump);
    assert_near(player.velocity().y, 6.6 + 8.5 * 30_f32.to_radians().tan(), 0.3);
}
