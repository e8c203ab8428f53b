//! Default, ultra-light and heavy.

use super::*;
use crate::harness::of_type;

fn at_mass(mass: Mass) -> Player {
    let mut player = Player::new();
    player.become_mass(mass);
    player
}

#[test]
fn switching_goes_round_the_three_in_mid_jump_with_no_jolt() {
    let mut player = Player::new();
    player.sprint_up();
    player.tap(Action::Jump);
    for next in [Mass::Light, Mass::Heavy, Mass::Default] {
        let before = player.velocity();
        player.hold(Action::Mass);
        player.step();
        assert_eq!(player.now.player.mass, next);
        assert!(player.velocity().distance(before) < 30.0 * player.dt());
        player.release(Action::Mass);
        player.step();
    }
}

#[test]
fn ultra_light_jumps_at_twenty_five_tops_out_near_twelve_and_sinks_at_point_eight() {
    let mut player = at_mass(Mass::Light);
    player.hold(Action::Jump);
    player.step();
    // The first frame's rise is its mean speed, which is midway between take-off and now.
    assert_near(2.0 * player.feet().y / player.dt() - player.velocity().y, 25.0, 0.01);
    player.run_until(5.0, |now| now.player.vel.y <= 0.0);
    assert_near(player.feet().y, 12.0, 0.3);
    player.run(3.0);
    assert_near(player.velocity().y, -0.8, 0.001);
}

#[test]
fn ultra_light_eases_faster_falling_than_rising() {
    let [rising, falling] = [10.0, -10.0].map(|off| {
        let mut player = at_mass(Mass::Light);
        player.launch(Vec3::Y * 100.0, Vec3::Y * (off - 0.8));
        player.run(0.3);
        (player.velocity().y + 0.8) / off
    });
    assert!(0.0 < falling && falling < 0.8 * rising && rising < 1.0);
}

#[test]
fn ultra_light_has_no_friction_and_an_air_control_of_point_eight_five() {
    let [on_ground, in_air] = [0.0, 50.0].map(|height| {
        let mut player = at_mass(Mass::Light);
        player.launch(Vec3::Y * height, Vec3::ZERO);
        player.run(0.1);
        player.controls.movement = Vec2::Y;
        player.run(0.1);
        let speed = player.ground_speed();
        player.controls.movement = Vec2::ZERO;
        player.run(3.0);
        assert_near(player.ground_speed(), speed, 0.001);
        speed
    });
    assert_near(in_air / on_ground, 0.85, 0.001);
}

#[test]
fn heavy_is_slow_jumps_low_falls_fast_and_is_loud() {
    let [default, heavy] = [Mass::Default, Mass::Heavy].map(|mass| {
        let mut player = at_mass(mass);
        player.take_events();
        player.sprint_up();
        let (speed, events) = (player.ground_speed(), player.take_events());
        let step = of_type(&events, "sound").next().unwrap()["decibels"].as_f64().unwrap();
        let height = player.jump_and_land();
        player.launch(Vec3::Y * 100.0, Vec3::ZERO);
        player.run(1.0);
        (speed, height, -player.velocity().y, step)
    });
    assert!(heavy.0 < 0.7 * default.0 && heavy.1 < 0.5 * default.1);
    assert!(heavy.2 > 2.0 * default.2 && heavy.3 > default.3 + 3.0);
}

#[test]
fn a_heavy_landing_strikes_what_is_near_and_in_the_open() {
    let targets =
        "targets: [(Falling, (at: Xyz(1.0, 0.0, 0.0))), (Falling, (at: Xyz(0.0, 0.0, 4.0))),
        (Falling, (at: Xyz(-2.0, 0.0, 0.0))), (Falling, (at: Xyz(9.0, 0.0, 0.0)))],";
    let wall = "(at: Xyz(-1.0, 1.0, 0.0), size: Xyz(0.2, 2.0, 3.0))";
    let [default, heavy] = [Mass::Default, Mass::Heavy].map(|mass| {
        let mut player = on_floor_with(wall, targets);
        player.become_mass(mass);
        player.launch(Vec3::Y * 8.0, Vec3::ZERO);
        player.run_to_landing();
        assert!(of_type(&player.now.events, "hit").all(|hit| hit["cause"] == "heavy_landing"));
        player.now.targets.iter().map(|target| target.health.unwrap()).collect::<Vec<_>>()
    });
    assert_eq!(default, [60.0; 4]);
    assert!(heavy[0] == 0.0 && (1.0..59.0).contains(&heavy[1]) && heavy[2..] == [60.0; 2]);
}

#[test]
fn wind_throws_the_light_about_and_barely_moves_the_heavy() {
    let wind = "winds: [((size: Xyz(100.0, 100.0, 100.0), strength: MetresPerSecondSquared(6.0)),
        (at: Xyz(0.0, 200.0, 0.0), yaw: Degrees(-90.0)))],";
    let blown = |mass, height| {
        let mut player = on_floor_with("", wind);
        player.become_mass(mass);
        player.launch(Vec3::Y * height, Vec3::ZERO);
        player.run(1.0);
        player.velocity().x
    };
    assert_near(blown(Mass::Default, 220.0), 6.0, 0.01);
    assert!(blown(Mass::Light, 220.0) > 12.0 && blown(Mass::Heavy, 220.0) < 1.0);
    assert_eq!(blown(Mass::Default, 100.0), 0.0);
}
