//! The step cycle, the vignette and the wind's noise.

use parapet_core::{Device, Pose};

use super::*;

fn record_sway(player: &mut Player, seconds: f32) -> Vec<(f32, Pose)> {
    let frames = 0..player.frames_in(seconds);
    frames
        .map(|_| {
            player.step();
            (player.now.player.step_phase, player.now.player.sway)
        })
        .collect()
}

fn walking_on_flat_screen(mass: Mass) -> Player {
    let mut player = Player::new();
    player.controls.device = Device::Flat;
    player.become_mass(mass);
    player.controls.movement = Vec2::Y;
    player.run(2.0);
    player
}

fn largest(sway: &[(f32, Pose)], part: fn(Pose) -> f32) -> f32 {
    sway.iter().map(|&(_, pose)| part(pose).abs()).fold(0.0, f32::max)
}

#[test]
fn the_counter_runs_at_rest_at_each_masses_step_time_and_moves_nothing() {
    for (mass, step_time) in [(Mass::Default, 0.38), (Mass::Light, 0.6), (Mass::Heavy, 0.52)] {
        let mut player = Player::new();
        player.controls.device = Device::Flat;
        player.become_mass(mass);
        let sway = record_sway(&mut player, 0.3);
        let elapsed = (sway.len() - 1) as f32 * player.dt();
        assert_near(sway.last().unwrap().0 - sway[0].0, elapsed / step_time / 2.0, 0.001);
        assert!(
            sway.iter().all(|(_, pose)| *pose == Pose::IDENTITY) && !player.has_had("footstep")
        );
    }
}

#[test]
fn walking_sways_the_flat_camera_on_four_axes_and_it_is_lowest_just_after_each_footfall() {
    let mut player = walking_on_flat_screen(Mass::Default);
    player.take_events();
    let sway = record_sway(&mut player, 3.8);
    assert_eq!(count(&player.take_events(), "footstep"), 10);
    let moving: [fn(Pose) -> f32; 4] =
        [|pose| pose.pos.x, |pose| pose.pos.y, |pose| pose.rot.x, |pose| pose.rot.z];
    assert!(moving.into_iter().all(|part| largest(&sway, part) > 5e-4));
    assert!(
        largest(&sway, |pose| pose.pos.z) == 0.0 && largest(&sway, |pose| pose.forward().x) < 1e-6
    );
    let (phase, _) = sway.iter().min_by(|a, b| a.1.pos.y.total_cmp(&b.1.pos.y)).unwrap();
    assert!((0.02..0.15).contains(&(phase % 0.5)));
}

#[test]
fn sway_fades_in_and_eases_between_masses() {
    let rise = |pose: Pose| pose.pos.y;
    let mut player = walking_on_flat_screen(Mass::Default);
    let usual = largest(&record_sway(&mut player, 1.0), rise);
    player.become_mass(Mass::Heavy);
    let changing = record_sway(&mut player, 2.0);
    assert!(largest(&changing, rise) > 1.2 * usual);
    player.controls.movement = Vec2::ZERO;
    player.run(3.0);
    player.controls.movement = Vec2::Y;
    assert!(largest(&record_sway(&mut player, 0.05), rise) < 0.2 * usual);
    assert!(changing.windows(2).all(|pair| pair[0].1.pos.distance(pair[1].1.pos) < 0.4 * usual));
}

#[test]
fn a_headset_gets_footsteps_and_no_sway() {
    let mut player = Player::new();
    player.sprint_up();
    for _ in 0..player.frames_in(1.0) {
        player.step();
        assert_eq!(player.now.player.sway, Pose::IDENTITY);
        assert_near(player.now.player.head.pos.y, 1.7, 1e-5);
    }
    assert!(player.has_had("footstep"));
}

#[test]
fn the_vignette_follows_acceleration_and_not_speed() {
    for strength in [1.0, 0.0] {
        let mut player = Player::new();
        player.set(|settings| settings.vignette = strength);
        player.start_gliding(500.0, 30.0);
        player.run(4.0);
        assert!(player.now.player.vignette < 0.01);
        player.controls.movement = Vec2::X;
        player.run(0.7);
        assert_near(player.now.player.vignette, strength, 0.15);
    }
}

#[test]
fn the_wind_is_silent_at_a_walk_and_rises_with_speed() {
    let mut player = Player::new();
    player.controls.movement = Vec2::Y;
    player.run(1.0);
    assert_eq!(player.now.player.wind_noise, 0.0);
    let noises = [13.0, 20.0, 30.0].map(|speed| {
        player.start_gliding(500.0, speed);
        player.run(1.0);
        player.now.player.wind_noise
    });
    assert!(noises[0] > 0.1 && noises.is_sorted_by(|a, b| a + 0.1 < *b));
}
