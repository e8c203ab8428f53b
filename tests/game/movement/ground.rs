//! Walking, sprinting, jumping, hopping, sliding, rolling and dashing.

use super::*;
use crate::harness::of_type;

#[test]
fn walking_goes_where_the_head_faces_and_stops_with_the_stick() {
    let mut player = Player::new();
    player.controls.head.rot = Quat::from_euler(EulerRot::YXZ, 90_f32.to_radians(), -1.2, 0.0);
    player.controls.movement = Vec2::Y;
    player.run(0.5);
    assert!(player.velocity().distance(Vec3::NEG_X * 2.0) < 0.001);
    player.controls.movement = Vec2::ONE;
    player.run(0.5);
    assert_near(player.ground_speed(), 2.0, 0.001);
    player.controls.movement = Vec2::ZERO;
    player.run(0.2);
    assert_eq!(player.ground_speed(), 0.0);
}

#[test]
fn a_sprint_blends_to_eight_and_a_half_over_one_second() {
    let mut player = Player::new();
    player.controls.movement = Vec2::Y;
    player.run(0.5);
    player.hold(Action::Sprint);
    player.run(0.5);
    assert_near(player.ground_speed(), 5.25, 0.05);
    player.run(0.45);
    assert!(player.ground_speed() < 8.4);
    player.run(0.06);
    assert_near(player.ground_speed(), 8.5, 0.001);
    player.release(Action::Sprint);
    player.run(1.0);
    assert_near(player.ground_speed(), 2.0, 0.001);
}

#[test]
fn the_slightest_crouch_ends_a_sprint_and_top_speed_blends_down_with_it() {
    let mut player = Player::new();
    player.sprint_up();
    for height in [1.44, 1.3, 1.1, 0.9] {
        player.controls.head.pos.y = height;
        player.run(1.0);
        let crouch = player.now.player.crouch;
        assert!(crouch > 0.0);
        assert_near(player.ground_speed(), 2.0.lerp(1.0, crouch), 0.001);
    }
}

#[test]
fn a_jump_is_as_high_at_any_frame_rate() {
    for mass in [Mass::Default, Mass::Light, Mass::Heavy] {
        assert_same_at_any_rate(|player| {
            player.become_mass(mass);
            player.jump_and_land()
        });
    }
}

#[test]
fn a_jump_is_long_enough_to_change_course_in() {
    let mut player = Player::new();
    player.controls.movement = Vec2::Y;
    player.run(0.5);
    let start = player.now.time;
    player.tap(Action::Jump);
    player.controls.movement = Vec2::X;
    player.run(0.5);
    assert!(player.velocity().x > 1.5);
    player.controls.movement = Vec2::NEG_X;
    player.run(0.55);
    assert!(player.velocity().x < -1.5 && player.mode() == Mode::Air);
    player.run_to_landing();
    assert!(player.now.time - start > 1.0);
}

#[test]
fn a_jump_works_just_after_the_edge_and_not_later() {
    for (late, works) in [(0.08, true), (0.25, false)] {
        let mut player = Player::new();
        player.add_box(Vec3::new(-2.0, 0.0, -1.0), Vec3::new(2.0, 20.0, 2.0));
        player.launch(Vec3::Y * 20.0, Vec3::ZERO);
        player.sprint_up_until_airborne();
        player.run(late);
        player.tap(Action::Jump);
        assert_eq!(player.has_had("jump"), works);
    }
}

#[test]
fn a_jump_pressed_just_before_landing_happens_on_landing() {
    for (height, works) in [(0.5, true), (2.5, false)] {
        let mut player = Player::new();
        player.launch(Vec3::Y * 4.0, Vec3::ZERO);
        player.run_until(2.0, |now| now.player.pos.y < height);
        player.tap(Action::Jump);
        player.run(0.5);
        let events = player.take_events();
        assert_eq!(
            (count(&events, "jump"), count(&events, "refused")),
            (works.into(), (!works).into())
        );
    }
}

#[test]
fn quick_hops_raise_a_sprint_to_fourteen_and_a_half() {
    let mut player = Player::new();
    player.sprint_up();
    let mut speeds = Vec::new();
    for _ in 0..8 {
        player.jump_and_land();
        speeds.push(player.ground_speed());
        player.run(0.33);
    }
    assert_near(speeds[0], 8.5, 0.001);
    assert!(speeds[..5].is_sorted_by(|a, b| a < b), "{speeds:?}");
    assert_near(speeds[7], 14.5, 0.001);
}

#[test]
fn a_late_hop_or_a_change_of_mass_loses_the_bonus() {
    let spoilers: [fn(&mut Player); 2] =
        [|player| player.run(0.37), |player| (0..3).for_each(|_| player.tap(Action::Mass))];
    for spoil in spoilers {
        let mut player = Player::new();
        player.sprint_up();
        (0..4).for_each(|_| _ = player.jump_and_land());
        assert!(player.now.player.top_speed > 12.0);
        spoil(&mut player);
        assert_near(player.now.player.top_speed, 8.5, 0.001);
    }
}

#[test]
fn only_the_default_mass_gains_by_hopping() {
    let mut player = Player::new();
    player.become_mass(Mass::Heavy);
    player.sprint_up();
    let speed = player.ground_speed();
    (0..4).for_each(|_| _ = player.jump_and_land());
    assert_near(player.ground_speed(), speed, 0.001);
}

#[test]
fn a_slide_accelerates_straight_downhill() {
    let mut player = on_floor_with(&slope(25.0), "");
    player.launch(Vec3::new(0.0, 60.0 * 25_f32.to_radians().tan(), 60.0), Vec3::ZERO);
    player.controls.head.rot = Quat::from_rotation_y(1.0);
    player.run(0.5);
    assert_eq!((player.mode(), player.ground_speed()), (Mode::Ground, 0.0));
    player.hold(Action::Crouch);
    player.run(2.0);
    assert_eq!(player.mode(), Mode::Slide);
    assert!(player.velocity().z < -10.0 && player.velocity().x.abs() < 0.01);
}

#[test]
fn a_slide_carves_without_losing_speed_to_the_turn() {
    let [straight, turned] = [0.0, 1.0].map(|stick| {
        let mut player = Player::new();
        player.sprint_up();
        player.controls.head.pos.y = 1.0;
        player.controls.movement = Vec2::X * stick;
        player.run(0.6);
        assert_eq!(player.mode(), Mode::Slide);
        player.velocity()
    });
    assert!(turned.angle_between(straight) > 0.5 && turned.x > 0.0);
    assert!(turned.length() >= straight.length() - 0.01);
}

#[test]
fn a_roll_turns_a_hard_fall_into_speed_and_is_quieter() {
    let [plain, rolled] = [false, true].map(|rolls| {
        let mut player = Player::new();
        player.launch(Vec3::Y * 12.0, Vec3::NEG_Z * 3.0);
        if rolls {
            player.hold(Action::Crouch);
        }
        player.run_to_landing();
        let events = &player.now.events;
        assert_eq!(count(events, if rolls { "roll" } else { "hard_land" }), 1);
        let sounds = of_type(events, "sound").filter_map(|sound| sound["decibels"].as_f64());
        (-player.velocity().z, sounds.fold(f64::MIN, f64::max))
    });
    assert_near(plain.0, 3.0, 0.01);
    assert!(rolled.0 > 9.0 && rolled.1 < plain.1, "{plain:?} {rolled:?}");
}

#[test]
fn a_dash_is_a_short_burst_along_the_stick_and_cannot_be_piled_up() {
    let mut player = Player::new();
    player.controls.movement = Vec2::NEG_X;
    player.run(0.5);
    player.tap(Action::Dash);
    assert!(player.velocity().x < -10.0 && player.velocity().z.abs() < 0.001);
    player.tap(Action::Dash);
    assert!(player.has_had("refused"));
    player.run(0.5);
    assert_near(player.ground_speed(), 2.0, 0.01);
    player.launch(Vec3::Y * 500.0, Vec3::ZERO);
    for _ in 0..5 {
        player.run(0.5);
        player.tap(Action::Dash);
        player.run(0.5);
    }
    assert!(player.ground_speed() < 2.1);
}

impl Player {
    fn sprint_up_until_airborne(&mut self) {
        self.controls.movement = Vec2::Y;
        self.hold(Action::Sprint);
        self.run_until(3.0, |now| now.player.mode == Mode::Air);
    }
}
