//! The selector and the rate of fire.

use parapet_guns::FireMode;

use super::prelude::*;

fn shots_in(shooter: &mut Shooter, seconds: f32) -> usize {
    shooter.hold_trigger(seconds);
    shooter.run(0.5);
    count(&shooter.take_events(), "shot")
}

fn select(shooter: &mut Shooter, mode: FireMode) {
    for _ in 0..shooter.design.fire_modes.len() {
        if shooter.state().fire_mode != mode {
            shooter.tap(Action::FireMode);
        }
    }
    assert_eq!(shooter.state().fire_mode, mode);
}

#[test]
fn a_held_trigger_fires_one_round_a_burst_or_until_it_is_let_go() {
    let mut shooter = Shooter::new("rifle");
    select(&mut shooter, FireMode::Single);
    assert_eq!(shots_in(&mut shooter, 1.0), 1);
    select(&mut shooter, FireMode::Burst);
    assert_eq!(shots_in(&mut shooter, 1.0), 3);
    select(&mut shooter, FireMode::Automatic);
    let seconds = 7.5 * shooter.design.shot_interval();
    assert_eq!(shots_in(&mut shooter, seconds), 8);
}

#[test]
fn a_burst_is_as_long_as_the_data_says_however_short_the_pull() {
    let start = start_with("").editing("guns/rifle.ron", &[("burst_length", "5")]);
    let mut shooter = Shooter::from_start(start, "rifle");
    select(&mut shooter, FireMode::Burst);
    assert_eq!(shots_in(&mut shooter, 0.0), 5);
}

#[test]
fn a_burst_ends_with_the_rounds_and_does_not_resume_after_a_reload() {
    let mut shooter = Shooter::new("rifle");
    select(&mut shooter, FireMode::Burst);
    shooter.eject();
    assert_eq!(shots_in(&mut shooter, 0.0), 1);
    shooter.draw_magazine();
    shooter.insert(Pose::IDENTITY);
    shooter.rack();
    shooter.run(0.3);
    assert!(shooter.state().chambered);
    assert_eq!(count(&shooter.take_events(), "shot"), 0);
}

#[test]
fn the_rate_of_fire_is_the_same_at_45_90_and_144_frames_a_second() {
    for gun in ["smg", "rifle"] {
        for hz in [45.0, 90.0, 144.0] {
            let mut shooter = Shooter::arm(Player::at_hz(hz), gun, Side::Right);
            let frames = shooter.watch(|shooter| shooter.hold_trigger(3.0));
            let times: Vec<_> = (frames.iter())
                .flat_map(|now| of_type(&now.events, "shot").map(|_| now.time))
                .collect();
            assert_eq!(times.len(), 31);
            let rate = (30.0 * 60.0 / (times[30] - times[0])) as f32;
            println!("{gun} at {hz} Hz: {rate:.1} rounds a minute");
            assert_near(rate, shooter.design.rate.0, 0.012 * rate);
        }
    }
}

#[test]
fn a_quick_finger_gets_no_more_than_the_guns_rate() {
    let mut shooter = Shooter::new("marksman");
    let seconds = 4.5 * shooter.design.shot_interval();
    for _ in 0..shooter.frames_in(seconds / 2.0) {
        shooter.pull_trigger();
    }
    assert_eq!(count(&shooter.take_events(), "shot"), 5);
}

#[test]
fn a_finger_that_trembles_at_the_break_fires_once() {
    let mut shooter = Shooter::new("pistol");
    for frame in 0..60 {
        shooter.controls.hands.right.trigger = if frame % 2 == 0 { 0.55 } else { 0.65 };
        shooter.step();
    }
    assert_eq!(count(&shooter.take_events(), "shot"), 1);
}

#[test]
fn a_trigger_that_is_down_when_tracking_returns_does_not_fire() {
    let mut shooter = Shooter::new("smg");
    // Behind the system's dashboard, the controllers are lost and their triggers read nothing.
    shooter.controls.hands.right.tracked = false;
    shooter.run(0.2);
    shooter.controls.hands.right.tracked = true;
    assert_eq!(shots_in(&mut shooter, 0.2), 0);
    assert_eq!(shooter.held_in(Side::Right), Some(shooter.id));
    assert_eq!(shots_in(&mut shooter, 0.0), 1);
}

#[test]
fn a_pull_long_before_a_slow_gun_is_ready_clicks_and_is_not_fired_later() {
    let mut shooter = Shooter::new("marksman");
    shooter.hold_trigger(0.05);
    shooter.hold_trigger(0.05);
    shooter.run(1.0);
    let events = shooter.take_events();
    assert_eq!((count(&events, "shot"), causes(&events, "dry_fire")), (1, vec!["cycling"]));
}
