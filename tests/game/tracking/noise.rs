//! The model of a real headset's faults, and play under it.

use parapet::TrackingNoise;
use parapet_core::{Controls, Frame};
use serde_json::json;

use super::*;
use crate::{process::Running, staging::built_in};

fn noisy_frames(seed: u64, controls: &Controls, seconds: usize) -> Vec<Frame> {
    let mut noise = TrackingNoise::new(&built_in(), seed).unwrap();
    let steady = Frame { duration: 1.0 / Player::HZ, controls: controls.clone(), ..default() };
    let mut frames = vec![steady; 90 * seconds];
    frames.iter_mut().for_each(|frame| noise.disturb(frame));
    frames
}

#[test]
fn it_has_jitter_blips_dropouts_and_late_frames_at_about_the_fitted_rates() {
    let steady = Controls::default();
    let frames = noisy_frames(1, &steady, 1200);
    let off =
        |frame: &Frame| frame.controls.hands.left.pose.pos.distance(steady.hands.left.pose.pos);
    let onsets = |is_so: &dyn Fn(&Frame) -> bool| {
        frames.windows(2).filter(|pair| !is_so(&pair[0]) && is_so(&pair[1])).count() as f32
    };
    assert_near(1200.0 / onsets(&|frame| off(frame) > 0.02), 3.7, 0.6);
    assert_near(1200.0 / onsets(&|frame| !frame.controls.hands.left.tracked), 11.5, 3.0);
    assert_near(onsets(&|frame| frame.duration > 0.02), 12.0, 9.0);
    let jitter: Vec<_> = frames.iter().map(off).filter(|metres| *metres < 0.02).collect();
    let mean_square = jitter.iter().map(|it| it * it).sum::<f32>() / jitter.len() as f32;
    assert_near((mean_square / 3.0).sqrt(), 0.00023, 0.00002);
}

#[test]
fn drive_adds_it_by_flag_and_a_seed_gives_the_same_again() {
    let hand = |flags: &[&str]| {
        let now = Running::start(&[&["drive"], flags].concat()).send(json!({"frames": 45}));
        vector(&now["player"]["left"]["pos"])
    };
    let noisy = |seed| hand(&["--tracking-noise", "--seed", seed]);
    assert_eq!(noisy("1"), noisy("1"));
    assert!(noisy("1") != noisy("2") && noisy("1") != hand(&[]));
}

#[test]
fn two_minutes_of_it_with_a_fist_at_a_guards_back_on_a_roofs_edge_cause_nothing() {
    let mut player = Player::on_roofs_edge();
    let pos = Vec3::new(0.0, 20.0, 0.68);
    player.command(GameCommand::Guard { kind: "patrol".into(), pos, yaw: 180.0, blind: true });
    player.controls.hands.right.pose.pos = Vec3::new(0.0, 1.3, 0.45);
    player.controls.hands.right.grip = 1.0;
    player.controls.head.pos.z = -0.4;
    player.run(0.5);
    for frame in noisy_frames(2, &player.controls, 120) {
        player.game.run(frame);
        let now = player.game.snapshot();
        assert_eq!((now.player.mode, now.player.fade, now.player.crouch), (Mode::Ground, 0.0, 0.0));
        assert!(
            now.panel.is_none() && count(&now.events, "hit") + count(&now.events, "noise") == 0
        );
    }
}
