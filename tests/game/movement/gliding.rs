//! The glider, its power, and boost rings.

use parapet_core::Side;

use super::*;

fn gliding_at(speed: f32) -> Player {
    let mut player = Player::new();
    player.start_gliding(1000.0, speed);
    player
}

fn drain_glider(player: &mut Player) {
    player.start_gliding(2000.0, 15.0);
    player.run_until(60.0, |now| now.player.glide_power == 0.0);
}

fn range_from(player: &mut Player, height: f32, speed: f32, by: &[Action]) -> f32 {
    player.controls.held.clear();
    player.launch(Vec3::Y * height, Vec3::NEG_Z * speed);
    player.step();
    player.controls.movement = Vec2::Y;
    player.controls.held.extend(by);
    player.run_until(200.0, |now| now.player.pos.y < 0.01);
    -player.feet().z
}

#[test]
fn a_dive_is_felt_at_once_and_a_climb_trades_the_speed_back() {
    let (mut player, mut level) = (gliding_at(14.0), gliding_at(14.0));
    player.controls.pitch = -0.6;
    player.step();
    level.step();
    assert!(player.velocity().y < level.velocity().y - 0.1);
    player.run(1.0);
    let (fast, low) = (player.velocity().length(), player.feet().y);
    assert!(fast > 20.0 && low < 992.0);
    player.controls.pitch = 0.6;
    player.run(2.0);
    assert!(player.velocity().length() < fast - 5.0 && player.feet().y > low + 5.0);
}

#[test]
fn level_flight_costs_no_speed_and_lift_grows_until_it_cancels_gravity() {
    let sinks = [13.0, 20.0, 30.0].map(|speed| {
        let mut player = gliding_at(speed);
        player.run(5.0);
        assert_near(player.ground_speed(), speed, 0.05);
        -player.velocity().y
    });
    assert!(sinks[0] > sinks[1] && sinks[1] > 0.3);
    assert_near(sinks[2], 0.0, 0.01);
}

#[test]
fn a_held_climb_ends_in_a_backward_drift() {
    let mut player = gliding_at(20.0);
    player.controls.pitch = 0.7;
    player.run(5.0);
    assert!(player.velocity().z > 0.5 && player.velocity().y < 0.0, "{}", player.velocity());
}

#[test]
fn pumping_the_nose_gains_no_energy() {
    let mut player = gliding_at(12.0);
    for stroke in 0..16 {
        player.controls.pitch = if stroke % 2 == 0 { -0.5 } else { 0.5 };
        player.run(1.2);
        assert!(player.feet().y < 1000.0);
    }
}

#[test]
fn steering_carves_and_loses_no_speed() {
    let mut player = gliding_at(25.0);
    player.controls.movement = Vec2::X;
    player.run_until(3.0, |now| now.player.vel.z > 0.0);
    assert_near(player.velocity().x, 25.0, 0.1);
    assert!(player.nose().x > 0.99);
}

#[test]
fn a_loop_passes_the_vertical_smoothly_and_the_view_stays_level() {
    let mut player = gliding_at(30.0);
    player.controls.pitch = 1.0;
    let (mut turned, mut was_vertical, mut went_back) = (0.0, false, false);
    while turned < std::f32::consts::TAU {
        let before = player.now.player.wings.unwrap();
        player.step();
        let turn = player.now.player.wings.unwrap().angle_between(before);
        assert!((0.01..0.04).contains(&turn), "{turn}");
        turned += turn;
        was_vertical |= player.nose().y > 0.999;
        went_back |= player.velocity().z > 5.0;
        assert_eq!(player.now.player.head.rot, Quat::IDENTITY);
    }
    assert!(was_vertical && went_back && player.nose().z < -0.99);
}

#[test]
fn too_long_upside_down_rights_the_glider() {
    let mut player = gliding_at(30.0);
    let up = |player: &Player| (player.now.player.wings.unwrap() * Vec3::Y).y;
    player.controls.pitch = 1.0;
    player.run_until(3.0, |now| (now.player.wings.unwrap() * Vec3::NEG_Z).z > 0.9);
    player.controls.pitch = 0.0;
    player.run(0.6);
    assert!(up(&player) < -0.9);
    player.run(2.0);
    assert!(up(&player) > 0.9 && player.velocity().z > 5.0);
}

#[test]
fn the_heading_drifts_toward_the_velocity_and_the_view_does_not() {
    let mut player = gliding_at(15.0);
    player.command(GameCommand::Velocity(Vec3::new(15.0, 0.0, -15.0)));
    player.run(1.0);
    assert!(player.nose().x > 0.1 && player.nose().angle_between(player.velocity()) < 0.1);
    assert_eq!(player.now.player.origin.rot, Quat::IDENTITY);
}

#[test]
fn power_drains_in_flight_is_kept_otherwise_and_only_a_ring_refills_it() {
    let mut player = on_floor_with("", "rings: [(Metres(3.0), (at: Xyz(0.0, 100.0, -500.0)))],");
    player.start_gliding(20.0, 15.0);
    player.run(5.0);
    player.release(Action::Glide);
    player.step();
    let left = player.now.player.glide_power;
    assert!((0.5..0.9).contains(&left));
    player.run_to_landing();
    player.run(5.0);
    assert_eq!(player.now.player.glide_power, left);

    for (aside, passes) in [(4.0, false), (2.0, true)] {
        player.launch(Vec3::new(aside, 99.0, -497.0), Vec3::NEG_Z * 14.0);
        player.hold(Action::Glide);
        player.run_until(1.0, |now| now.player.pos.z < -500.0);
        assert_eq!(player.now.player.glide_power == 1.0, passes);
        assert_near(player.velocity().dot(player.nose()), if passes { 30.0 } else { 14.0 }, 0.1);
    }
}

#[test]
fn a_glider_with_no_power_stays_open_flies_and_steers() {
    let mut player = Player::new();
    drain_glider(&mut player);
    assert!(player.has_had("wings_weak"));
    player.controls.movement = Vec2::NEG_X;
    player.run(1.5);
    assert!(player.mode() == Mode::Glide && player.velocity().x < -10.0);
    let weak = range_from(&mut player, 20.0, 8.5, &[Action::Glide]);
    let strong = range_from(&mut Player::new(), 20.0, 8.5, &[Action::Glide]);
    let falling = range_from(&mut Player::new(), 20.0, 8.5, &[]);
    assert!(3.0 * falling < weak && weak < strong / 2.0, "{falling} {weak} {strong}");
}

#[test]
fn a_glide_carries_as_far_at_any_frame_rate() {
    assert_same_at_any_rate(|player| range_from(player, 20.0, 8.5, &[Action::Glide]));
    assert_same_at_any_rate(|player| {
        player.start_gliding(30.0, 10.0);
        player.controls.pitch = -0.5;
        player.run(1.0);
        player.controls.pitch = 0.1;
        player.run_to_landing();
        -player.feet().z
    });
}

#[test]
fn ultra_light_mass_cannot_out_range_the_glider() {
    let mut drained = Player::new();
    drain_glider(&mut drained);
    for (height, speed) in [(5.0, 8.5), (12.0, 1.6), (12.0, 30.0), (50.0, 14.5)] {
        let mut light = Player::new();
        light.become_mass(Mass::Light);
        let floated = range_from(&mut light, height, speed, &[Action::Sprint]);
        let flown = range_from(&mut drained, height, speed, &[Action::Glide]);
        assert!(floated < flown, "from {height} m at {speed} m/s: {floated} against {flown}");
    }
}

#[test]
fn hovering_at_any_point_cannot_stretch_a_glide() {
    let whole = range_from(&mut Player::new(), 15.0, 14.0, &[Action::Glide]);
    for (height, seconds) in [(14.0, 0.3), (8.0, 2.0), (0.3, 6.0)] {
        let mut player = Player::new();
        player.start_gliding(15.0, 14.0);
        player.controls.movement = Vec2::Y;
        player.run_until(30.0, |now| now.player.pos.y < height + 2.0);
        player.controls.held = [Action::Hover].into();
        player.run(seconds);
        player.controls.held = [Action::Glide].into();
        player.run_to_landing();
        assert!(-player.feet().z < whole, "{} against {whole}", -player.feet().z);
    }
}

#[test]
fn a_free_hand_flies_the_glider_while_the_other_holds_a_gun() {
    for gun_hand in Side::BOTH {
        let mut player = Player::new();
        player.command(GameCommand::Give { side: gun_hand, gun: "pistol".into() });
        player.controls.hands[gun_hand.other()].pose.rot = Quat::from_rotation_x(0.8);
        player.start_gliding(500.0, 20.0);
        player.controls.hands[gun_hand].pose.rot = Quat::from_rotation_x(-1.0);
        player.run(0.5);
        assert!(player.nose().distance(Vec3::NEG_Z) < 0.01, "aiming steered");
        let hand = &mut player.controls.hands[gun_hand.other()].pose.rot;
        *hand = Quat::from_rotation_z(-0.4) * Quat::from_rotation_x(0.3);
        player.run(1.0);
        assert!(player.nose().y < -0.4 && player.nose().x > 0.2, "{}", player.nose());
    }
}

#[test]
fn two_hands_bank_it_like_a_bar_unless_the_stick_is_chosen() {
    for by_stick in [false, true] {
        let mut player = Player::new();
        player.set(|settings| settings.glide_by_stick = by_stick);
        player.start_gliding(500.0, 20.0);
        player.controls.hands.right.pose.pos.y += 0.2;
        player.run(1.0);
        assert_eq!(player.velocity().x < -5.0, !by_stick);
    }
}

#[test]
fn diving_open_and_rising_closed_gains_no_height() {
    let mut player = gliding_at(5.0);
    for _ in 0..3 {
        player.hold(Action::Glide);
        player.controls.pitch = -0.9;
        player.run_until(5.0, |now| now.player.vel.length() > 26.0);
        player.controls.pitch = 0.94;
        player.run(1.2);
        player.release(Action::Glide);
        player.run_until(5.0, |now| now.player.vel.y <= 0.0);
        assert!(player.feet().y < 1000.0);
    }
}
