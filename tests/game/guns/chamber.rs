//! The chamber, the charge handle and the counter.

use parapet_guns::AmmoLevel;

use super::prelude::*;

fn loose_rounds(shooter: &Shooter) -> usize {
    shooter.now.items.iter().filter(|item| item.kind.ends_with("_round")).count()
}

#[test]
fn pulling_the_handle_throws_out_a_round_and_releasing_it_feeds_the_next() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        let (full, all) = (shooter.gun().rounds, shooter.now.all_rounds());
        shooter.pull_handle(1.0);
        assert_eq!((shooter.state().chambered, shooter.gun().rounds), (false, full));
        assert_eq!((loose_rounds(&shooter), shooter.state().slide), (1, 1.0));
        shooter.open(Side::Left);
        assert_eq!((shooter.state().chambered, shooter.gun().rounds), (true, full - 1));
        shooter.run(0.1);
        assert_eq!((shooter.state().slide, shooter.now.all_rounds()), (0.0, all));
    }
}

#[test]
fn a_half_pull_throws_out_nothing() {
    let mut shooter = Shooter::new("rifle");
    shooter.pull_handle(0.5);
    assert_near(shooter.state().slide, 0.55, 0.1);
    shooter.open(Side::Left);
    assert_eq!((loose_rounds(&shooter), shooter.state().counter.rounds), (0, 31));
}

#[test]
fn a_handle_ridden_forward_feeds_too() {
    let mut shooter = Shooter::new("smg");
    let forward = shooter.socket("handle");
    shooter.pull_handle(1.0);
    shooter.move_hand(Side::Left, forward);
    assert!(shooter.state().chambered);
    assert_eq!(shooter.now.player.left.socket, Some(Socket::Handle));
}

#[test]
fn the_gun_does_not_fire_while_the_handle_is_held() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        shooter.pull_handle(0.1);
        shooter.pull_trigger();
        assert!(shooter.state().chambered);
        assert_eq!(causes(&shooter.take_events(), "dry_fire"), ["handle_held"]);
        shooter.open(Side::Left);
        shooter.run(0.1);
        assert_eq!(count(&shooter.take_events(), "shot"), 0);
        shooter.pull_trigger();
        assert_eq!(count(&shooter.take_events(), "shot"), 1);
    }
}

#[test]
fn with_the_magazine_out_one_round_is_left_to_fire() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        shooter.eject();
        shooter.fire_rounds(2);
        let events = shooter.take_events();
        assert_eq!(count(&events, "shot"), 1);
        assert_eq!(causes(&events, "dry_fire"), ["chamber_empty"]);
    }
}

#[test]
fn an_empty_gun_with_a_fresh_magazine_must_be_charged() {
    let mut shooter = Shooter::new("pistol");
    shooter.fire_rounds(16);
    assert!(shooter.state().slide > 0.5, "the slide locks back after the last round");
    shooter.eject();
    shooter.draw_magazine();
    shooter.insert(Pose::IDENTITY);
    shooter.take_events();
    shooter.pull_trigger();
    assert_eq!(causes(&shooter.take_events(), "dry_fire"), ["chamber_empty"]);
    shooter.rack();
    shooter.pull_trigger();
    assert_eq!(count(&shooter.take_events(), "shot"), 1);
}

#[test]
fn a_gun_reloaded_with_a_round_chambered_needs_no_charging() {
    let mut shooter = Shooter::new("rifle");
    shooter.fire_rounds(5);
    shooter.eject();
    shooter.draw_magazine();
    shooter.insert(Pose::IDENTITY);
    shooter.take_events();
    shooter.hold_trigger(3.0);
    assert_eq!(count(&shooter.take_events(), "shot"), 31);
}

#[test]
fn the_counter_reads_magazine_plus_chamber_as_normal_then_low_then_empty() {
    let mut shooter = Shooter::new("pistol");
    for left in (0..=16).rev() {
        let level = match left {
            0 => AmmoLevel::Empty,
            few if few <= shooter.design.low_ammunition => AmmoLevel::Low,
            _ => AmmoLevel::Normal,
        };
        let counter = shooter.state().counter;
        assert_eq!((counter.rounds, counter.level), (left, level));
        shooter.fire_rounds(1);
    }
}
