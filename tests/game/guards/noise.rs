//! How much noise a player makes.

use super::prelude::*;

/// The time and range of each noise.
fn noises(frames: &[Snapshot]) -> Vec<(f32, f32)> {
    let of_frame = |now: &Snapshot| -> Vec<_> {
        of_type(&now.events, "noise").map(|it| (now.time as f32, number(&it["range"]))).collect()
    };
    frames.iter().flat_map(of_frame).collect()
}

fn loudest(player: &mut Player) -> f32 {
    largest(player.take("noise").iter().map(|noise| number(&noise["range"])))
}

#[test]
fn a_moving_player_makes_a_noise_every_half_second_at_any_frame_rate() {
    for hz in [30.0, 72.0, 144.0] {
        let mut player = Player::at_hz(hz);
        player.controls.movement = Vec2::Y;
        let noises = noises(&player.snapshots_for(5.1));
        assert_eq!(noises.len(), 10);
        for pair in noises.windows(2) {
            assert_near(pair[1].0 - pair[0].0, 0.5, 1.01 * player.dt());
        }
    }
}

#[test]
fn a_player_at_rest_makes_none() {
    let mut player = Player::new();
    assert_eq!(noises(&player.snapshots_for(2.0)), []);
    player.controls.movement = Vec2::Y;
    assert_ne!(noises(&player.snapshots_for(1.0)), []);
    player.controls.movement = Vec2::ZERO;
    player.run(1.0);
    assert_eq!(noises(&player.snapshots_for(2.0)), []);
}

#[test]
fn its_range_rises_with_speed() {
    let ranges = [(0.5, false), (1.0, false), (0.7, true), (1.0, true)].map(|(stick, sprints)| {
        let mut player = Player::new();
        player.controls.movement = Vec2::Y * stick;
        player.controls.held.extend(sprints.then_some(Action::Sprint));
        player.run(2.1);
        loudest(&mut player)
    });
    assert!(ranges.windows(2).all(|pair| pair[1] > pair[0] + 1.0), "{ranges:?}");
}

#[test]
fn stopping_just_before_a_noise_is_due_does_not_hide_the_top_speed() {
    let last_noise = |stops: bool| {
        let mut player = Player::new();
        player.controls.movement = Vec2::Y;
        player.run(1.1);
        player.controls.movement *= f32::from(!stops);
        let noises = noises(&player.snapshots_for(0.5));
        assert_eq!(player.now.player.vel.length() < 0.1, stops);
        noises[0].1
    };
    assert_near(last_noise(true), last_noise(false), 0.01);
}

#[test]
fn ultra_light_is_quieter_and_heavy_is_louder_both_walking_and_jumping() {
    for jumps in [false, true] {
        let [light, default, heavy] = [Mass::Light, Mass::Default, Mass::Heavy].map(|mass| {
            let mut player = Player::new();
            player.become_mass(mass);
            if jumps {
                player.tap(Action::Jump);
            } else {
                player.controls.movement = Vec2::Y;
                player.run(2.1);
            }
            loudest(&mut player)
        });
        assert!(light < 0.7 * default && heavy > 1.1 * default, "{light}, {default}, {heavy}");
    }
}

#[test]
fn a_roll_is_quieter_than_a_hard_landing() {
    let [plain, rolled] = [false, true].map(|rolls| {
        let mut player = Player::new();
        player.move_to(Vec3::Y * 6.0);
        player.controls.held.extend(rolls.then_some(Action::Crouch));
        player.run_to_landing();
        player.run(2.0);
        loudest(&mut player)
    });
    assert!(rolled < 0.7 * plain, "{rolled} against {plain}");
}
