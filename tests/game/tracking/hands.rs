//! Only real movement strikes and throws, and at the same speed at any frame rate.

use proptest::prelude::*;

use super::*;

const RATES: [f64; 7] = [5.0, 10.0, 20.0, 30.0, 45.0, 90.0, 144.0];

fn fist_before_guard(hz: f64, z: f32) -> Player {
    let mut player = Player::before_guard(hz, 0.68);
    player.controls.hands.right.pose.pos = Vec3::new(0.0, 1.3, z);
    player.controls.hands.right.grip = 1.0;
    player.run(0.6);
    player
}

/// Returns the damage of each blow that lands.
fn move_hand(player: &mut Player, velocity: Vec3, seconds: f32) -> Vec<f32> {
    for _ in 0..player.frames_in(seconds) {
        let travel = velocity * player.dt();
        player.controls.hands.right.pose.pos += travel;
        player.step();
    }
    let events = player.take_events();
    of_type(&events, "hit").map(|hit| hit["damage"].as_f64().unwrap() as f32).collect()
}

/// Opens the hand with one more frame's travel, and gives the gun's speed over the ground.
fn let_go(shooter: &mut Shooter, travel: Vec3) -> f32 {
    shooter.controls.hands.right.pose.pos += travel;
    shooter.controls.hands.right.grip = 0.0;
    shooter.step();
    assert_eq!(shooter.held_in(Side::Right), None);
    shooter.gun().vel.xz().length()
}

#[test]
fn a_touch_never_hurts_and_a_punch_hurts_alike_from_5_to_144_hz() {
    let mut punches = Vec::new();
    for hz in RATES {
        let mut player = fist_before_guard(hz, -0.35);
        assert_eq!(move_hand(&mut player, Vec3::NEG_Z, 0.2), [0.0; 0], "{hz} Hz");
        let mut player = fist_before_guard(hz, 0.2);
        punches.extend(move_hand(&mut player, Vec3::NEG_Z * 4.0, 0.2));
    }
    assert_eq!(punches.len(), RATES.len());
    punches.iter().for_each(|&damage| assert_near(damage, punches[0], 0.01));
}

#[test]
fn a_throw_leaves_at_the_hands_speed_from_5_to_144_hz() {
    for hz in RATES {
        let mut shooter = Shooter::arm(Player::at_hz(hz), "pistol", Side::Right);
        shooter.run(0.5);
        let travel = Vec3::NEG_Z * 5.0 * shooter.dt();
        for _ in 1..shooter.frames_in(0.1) {
            shooter.controls.hands.right.pose.pos += travel;
            shooter.step();
        }
        assert_near(let_go(&mut shooter, travel), 5.0, 0.1);
    }
}

#[test]
fn a_short_jab_that_gathers_speed_lands() {
    for hz in [30.0, 45.0, 72.0, 90.0, 144.0] {
        let mut player = fist_before_guard(hz, -0.3);
        let frames = player.frames_in(0.13);
        for frame in 1..=frames {
            let share = SmoothStepCurve.sample_clamped(frame as f32 / frames as f32);
            player.controls.hands.right.pose.pos.z = -0.3 - 0.35 * share;
            player.step();
        }
        assert_eq!(count(&player.take_events(), "hit"), 1, "{hz} Hz");
    }
}

#[test]
fn a_blip_or_a_dropout_in_a_throw_neither_spoils_nor_hastens_it() {
    for (blip, is_tracked) in
        [(Vec3::NEG_Z * 0.1, true), (Vec3::X * 0.2, true), (Vec3::ZERO, false)]
    {
        let mut shooter = Shooter::new("pistol");
        let travel = Vec3::NEG_Z * 4.0 * shooter.dt();
        move_hand(&mut shooter, Vec3::NEG_Z * 4.0, 0.1);
        shooter.controls.hands.right.pose.pos += travel + blip;
        shooter.controls.hands.right.tracked = is_tracked;
        shooter.step();
        shooter.controls.hands.right.tracked = true;
        assert_near(let_go(&mut shooter, travel - blip), 4.0, 0.1);
    }
}

#[test]
fn a_blip_of_two_frames_or_on_top_of_a_slow_touch_is_no_blow() {
    for (hz, steps) in [
        (90.0, [0.0, 0.05, 0.05, -0.1]),
        (45.0, [0.022, 0.022, 0.064, -0.02]),
        (30.0, [0.0, 0.0, 0.086, -0.086]),
    ] {
        let mut player = fist_before_guard(hz, -0.4);
        for step in steps {
            let velocity = Vec3::NEG_Z * step * hz as f32;
            assert_eq!(move_hand(&mut player, velocity, 0.0), [0.0; 0], "{hz} Hz");
        }
    }
}

#[test]
fn a_blip_that_eases_back_is_no_throw() {
    let mut shooter = Shooter::new("pistol");
    for step in [-0.2, 0.1, 0.05, 0.025] {
        shooter.controls.hands.right.pose.pos.z += step;
        shooter.step();
    }
    assert_near(let_go(&mut shooter, Vec3::Z * 0.012), 0.0, 0.1);
}

#[test]
fn a_blip_does_not_pull_the_second_hand_off_a_rifle() {
    let mut shooter = Shooter::new("rifle");
    shooter.support();
    for blip in [0.8, -0.8] {
        shooter.controls.hands.left.pose.pos.z += blip;
        shooter.step();
    }
    shooter.run(0.3);
    assert_eq!(shooter.held_in(Side::Left), Some(shooter.id));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_hand_that_jumps_is_there_at_once_and_neither_strikes_nor_throws(
        hz in prop::sample::select(vec![30.0, 36.0, 45.0, 72.0, 90.0, 120.0, 144.0]),
        metres in 0.05_f32..0.3,
        frames_there in 1_usize..4,
    ) {
        let mut player = fist_before_guard(hz, -0.42);
        player.controls.hands.right.pose.pos.z -= metres;
        (0..frames_there).for_each(|_| player.step());
        assert_at(player.now.player.right.pose.pos, player.controls.hands.right.pose.pos, 1e-4);
        player.controls.hands.right.pose.pos.z += metres;
        prop_assert_eq!(move_hand(&mut player, Vec3::ZERO, 0.1), [0.0; 0]);

        let mut shooter = Shooter::arm(Player::at_hz(hz), "pistol", Side::Right);
        shooter.controls.hands.right.pose.pos.z -= metres;
        (0..frames_there).for_each(|_| shooter.step());
        prop_assert!(let_go(&mut shooter, Vec3::Z * metres) < 0.01);
    }
}
