//! Random grabbing in a thicket of beams and pipes.

use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::*;

/// The fastest that the script's hands move, in metres a second.
const HAND_SPEED: f32 = 1.0;

fn thicket(rng: &mut ChaCha8Rng) -> Vec<(Pose, Vec3)> {
    let mut beam = || {
        let pos =
            (Vec3::from_array(rng.random()) - Vec3::new(0.5, -0.1, 0.5)) * Vec3::new(3.0, 4.0, 3.0);
        let rot = yawed(rng.random_range(0.0..360.0)) * pitched(rng.random_range(-90.0..90.0));
        let size = Vec3::new(rng.random_range(0.03..0.5), rng.random_range(0.03..0.3), 2.0);
        (Pose::new(pos, rot), size)
    };
    let beams = std::iter::repeat_with(&mut beam);
    beams
        .filter(|it| (0..8).all(|nth| distance(it, Vec3::Y * nth as f32 * 0.25) > 0.35))
        .take(40)
        .collect()
}

fn distance((pose, size): &(Pose, Vec3), point: Vec3) -> f32 {
    (Pose::at(point).within(*pose).pos.abs() - *size / 2.0).max(Vec3::ZERO).length()
}

fn entry((pose, size): &(Pose, Vec3)) -> String {
    let (yaw, pitch, _) = pose.rot.to_euler(EulerRot::YXZ);
    let [at, size] = [pose.pos, *size].map(|it| (it.x, it.y, it.z));
    let [yaw, pitch] = [yaw, pitch].map(f32::to_degrees);
    format!("(at: Xyz{at:?}, size: Xyz{size:?}, yaw: Degrees({yaw:?}), pitch: Degrees({pitch:?})),")
}

proptest! {
    #![proptest_config(seeded(16))]

    /// Hands that never pass 1 m/s give no fling, so a body that is faster than a catch-up has
    /// either fallen or been pulled up over an edge.
    #[test]
    fn it_never_puts_the_body_in_a_solid_or_gains_speed_from_nothing(seed: u64, hz in 30.0..144.0) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let beams = thicket(&mut rng);
        let mut player = Player::from_start(floor_with(&beams.iter().map(entry).collect::<String>(), ""), hz);
        let (mut aims, mut climbed, mut earned) = ([Vec3::Y; 2], 0, 0.0_f32);
        for _ in 0..player.frames_in(20.0) {
            let dt = player.dt();
            for (side, aim) in Side::BOTH.into_iter().zip(&mut aims) {
                let is_shown = player.would_take(side).is_some();
                let hand = &mut player.controls.hands[side];
                if hand.pose.pos == *aim {
                    *aim = Vec3::new(-0.7, 0.8, -0.7) + Vec3::from_array(rng.random()) * 1.4;
                }
                hand.pose.pos = hand.pose.pos.move_towards(*aim, HAND_SPEED * dt);
                if rng.random::<f32>() < dt * if is_shown && hand.grip == 0.0 { 10.0 } else { 0.7 } {
                    hand.grip = 1.0 - hand.grip;
                }
            }
            let before = player.now.player.clone();
            player.step();
            let now = &player.now.player;
            climbed += usize::from(now.mode == Mode::Climb);
            for height in [0.6, 0.9] {
                let gap = beams.iter().map(|it| distance(it, now.pos + Vec3::Y * height)).fold(9.0, f32::min);
                prop_assert!(gap > 0.1, "{gap} m from a beam at {}", now.pos);
            }
            earned = match now.mode {
                Mode::Wall | Mode::Vault => now.vel.length(),
                Mode::Ground if before.mode == Mode::Ground => earned.min(now.vel.length()),
                _ => (earned.powi(2) + 2.0 * 25.0 * (before.pos.y - now.pos.y).max(0.0)).sqrt(),
            };
            prop_assert!(now.vel.length() < earned + HAND_SPEED + 1.6, "{} m/s in {:?}, after {:?}", now.vel, now.mode, before.mode);
            if now.mode == Mode::Climb && now.vel.length() < HAND_SPEED {
                earned = 0.0;
            }
        }
        prop_assert!(climbed > 0, "it never took a hold");
    }
}
