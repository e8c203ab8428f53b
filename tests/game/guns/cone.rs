//! Where in the cone of spread the rounds go, or in a headset, the gun.

use std::f32::consts::{PI, TAU};

use super::prelude::*;

const SHOTS: usize = 10_000;
const CONE: f32 = 10.0;
/// Kolmogorov and Smirnov's limit for that many samples, which one fair run in a hundred exceeds.
const LARGEST_ERROR: f32 = 0.0163;

/// The widest gap between the samples' distribution and the uniform one on 0..1.
fn error_from_uniform(samples: impl Iterator<Item = f32>) -> f32 {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_by(f32::total_cmp);
    let share = |rank: usize| rank as f32 / samples.len() as f32;
    let gaps = samples.iter().enumerate();
    largest(gaps.map(|(rank, sample)| (sample - share(rank)).max(share(rank + 1) - sample)))
}

fn assert_classic_cone(exponent: f32) {
    let fields = [
        ("fire_modes", "[automatic]"),
        ("rate", "PerMinute(6000.0)"),
        ("magazine_size", &(SHOTS - 1).to_string()),
        ("heat_to_spread", "[(Heat(0.0), Degrees(10.0)), (Heat(12.0), Degrees(10.0))]"),
        ("exponent", &format!("Factor({exponent:?})")),
    ];
    let start = (start_with("").editing("guns/pistol.ron", &fields))
        .editing("tuning/hands.ron", &[("most_casings", "0")]);
    let mut shooter = Shooter::arm(Player::from_start(start, 30.0), "pistol", Side::Right);
    shooter.set(|settings| settings.classic_spread = true);
    shooter.controls.hands.right.trigger = 1.0;
    let mut shots = Vec::new();
    while shooter.state().chambered {
        shooter.player.step();
        let to_barrel = shooter.socket("muzzle").rot.inverse();
        let events = shooter.take_events();
        shots.extend(of_type(&events, "shot").map(|shot| to_barrel * vector(&shot["dir"])));
    }
    assert_eq!(shots.len(), SHOTS);

    let off_centre = shots.iter().map(|&dir| degrees_between(dir, Vec3::NEG_Z) / (CONE / 2.0));
    assert_near(largest(off_centre.clone()), 0.999, 0.002);
    let outward = error_from_uniform(off_centre.map(|share| share.powf(exponent.recip())));
    let around = error_from_uniform(shots.iter().map(|dir| (dir.xy().to_angle() + PI) / TAU));
    println!("exponent {exponent}: error {outward:.4} outward and {around:.4} around");
    assert!(outward < LARGEST_ERROR && around < LARGEST_ERROR);
}

#[test]
fn ten_thousand_classic_shots_are_evenly_off_centre_at_exponent_one() {
    assert_classic_cone(1.0);
}

#[test]
fn ten_thousand_classic_shots_gather_toward_the_centre_at_exponent_two() {
    assert_classic_cone(2.0);
}

#[test]
fn in_a_headset_the_cone_scatters_the_kick_and_the_sight_stays_true() {
    let widest_kick = |cone: f32| {
        let curve = format!("[(Heat(0.0), Degrees({cone:?})), (Heat(12.0), Degrees({cone:?}))]");
        let start = start_with("").editing("guns/pistol.ron", &[("heat_to_spread", &curve)]);
        let mut shooter = Shooter::from_start(start, "pistol");
        let id = shooter.id;
        let frames = shooter.watch(|shooter| {
            for _ in 0..12 {
                shooter.pull_trigger();
                shooter.run(0.35);
            }
        });
        for shot in of_type(&shooter.take_events(), "shot") {
            assert_at(vector(&shot["dir"]), Vec3::NEG_Z, 1e-5);
        }
        largest(frames.iter().map(|now| now.item(id).pose.forward().x.abs().asin().to_degrees()))
    };
    assert!(widest_kick(0.0) < 0.01);
    assert!((2.0..10.0).contains(&widest_kick(20.0)));
}
