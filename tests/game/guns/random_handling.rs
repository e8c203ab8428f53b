//! Whatever a player does with their hands, in whatever order, the mechanism stays sound.

mod fumbles;

use std::{cell::RefCell, collections::BTreeSet};

use proptest::{
    collection::vec,
    sample::select,
    test_runner::{Config, RngSeed, TestRunner, contextualize_config},
};

use super::prelude::*;

/// Metres in one frame that nothing else accounts for.
const LARGEST_JUMP: f32 = 0.025;
/// Metres from the lips of the longest magazine to its middle, about which it spins.
const TUMBLING_RADIUS: f32 = 0.11;

fn assert_rounds_are_conserved(frames: &[Moment]) {
    for pair in frames.windows(2) {
        let fired = count(&pair[1].events, "shot") as u32;
        assert_eq!(pair[0].all_rounds(), pair[1].all_rounds() + fired, "{:?}", pair[1].events);
    }
}

fn assert_only_a_ready_gun_fires(frames: &[Moment], gun: Id) {
    for pair in frames.windows(2).filter(|pair| count(&pair[1].events, "shot") > 0) {
        let was_chambered = pair[0].item(gun).gun.as_ref().unwrap().chambered;
        assert!(was_chambered || count(&pair[1].events, "handle_release") > 0);
        let sockets = Side::BOTH.map(|side| pair[1].hand(side).socket);
        assert!(sockets.contains(&Some(Socket::Grip)) && !sockets.contains(&Some(Socket::Handle)));
    }
}

/// A step is no jump if it carries on from the last, goes with the gun, or is a free flight.
fn assert_no_magazine_jumps(frames: &[Moment], gun: Id, dt: f32) {
    for three in frames.windows(3) {
        for id in three[0].magazines.keys() {
            let poses = three.iter().filter_map(|now| now.magazines.get(id).copied());
            let [first, second, third] = poses.collect::<Vec<_>>()[..] else {
                continue;
            };
            let step = third.pos - second.pos;
            let on_gun = |pose: Pose, now: &Moment| pose.within(now.item(gun).pose).pos;
            let speed = (three.iter().filter_map(|now| now.flights.get(id)))
                .map(|flight| flight.linear.length() + flight.angular.length() * TUMBLING_RADIUS)
                .fold(0.0, f32::max);
            let jump = (step.distance(second.pos - first.pos))
                .min(on_gun(third, &three[2]).distance(on_gun(second, &three[1])))
                .min(step.length() - speed * dt);
            let (frame, events) = (three[2].frame, [&three[1].events, &three[2].events]);
            assert!(jump < LARGEST_JUMP, "{id:?} jumped {jump} m in frame {frame}: {events:?}");
        }
    }
}

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` search further.
#[test]
fn rounds_are_conserved_only_a_ready_gun_fires_and_no_magazine_jumps() {
    let config = contextualize_config(Config {
        cases: 16,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 60,
        failure_persistence: None,
        ..default()
    });
    let cases = (select(each_gun_in_each_hand().collect::<Vec<_>>()), vec(fumbles::any(), 12..24));
    let reached = RefCell::new(BTreeSet::new());
    let outcome = TestRunner::new(config).run(&cases, |((gun, side), fumbles)| {
        // A small magazine runs dry often.
        let start = start_with("").editing(&format!("guns/{gun}.ron"), &[("magazine_size", "4")]);
        let mut shooter = Shooter::arm(Player::from_start(start, Player::HZ), gun, side);
        let mut reached = reached.borrow_mut();
        for fumble in fumbles {
            let before = shooter.main;
            fumble.perform(&mut shooter);
            if shooter.main != before && matches!(fumble, fumbles::Fumble::Pass) {
                reached.insert("passing".to_owned());
            }
        }
        assert_rounds_are_conserved(&shooter.history);
        assert_only_a_ready_gun_fires(&shooter.history, shooter.id);
        assert_no_magazine_jumps(&shooter.history, shooter.id, shooter.dt());
        for event in shooter.take_events() {
            reached.insert(event["why"].as_str().or(event["type"].as_str()).unwrap().to_owned());
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    let firing = ["shot", "slide_lock", "chamber_empty", "handle_held"];
    let loading = ["magazine_out", "pouch_draw", "magazine_seat", "handle_pull", "handle_release"];
    for wanted in [&firing[..], &loading, &["passing", "drop", "holster", "pouch_return"]].concat()
    {
        assert!(reached.borrow().contains(wanted), "the handling never reached {wanted}");
    }
}
