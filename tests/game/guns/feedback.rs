//! Everything that a gun does, or will not do, is heard and felt.

use std::collections::{BTreeMap, BTreeSet};

use parapet_core::{cue::CueKind, feedback::Feedback};

use super::prelude::*;

/// Checks that each of these events happened, every time with its sound and its pulse. A
/// failure is named by its cause.
#[track_caller]
fn assert_heard_and_felt(frames: &[Moment], expected: &[&str]) {
    let table: BTreeMap<CueKind, Feedback> = built_in().ron("tuning/cues.ron").unwrap();
    let mut missing: BTreeSet<_> = expected.iter().copied().collect();
    for now in frames {
        for event in &now.events {
            let name = event["why"].as_str().or(event["type"].as_str()).unwrap();
            if !expected.contains(&name) {
                continue;
            }
            missing.remove(name);
            let Feedback { sound, pulse: (strength, length), .. } =
                &table[&serde_json::from_value(event["type"].clone()).unwrap()];
            assert!(strength.0 > 0.0 && length.0 > 0.0, "{name} has no pulse");
            let is_heard = of_type(&now.events, "sound").any(|heard| heard["file"] == **sound);
            let is_felt = of_type(&now.events, "pulse").any(|felt| felt["strength"] == strength.0);
            assert!(is_heard && is_felt, "{name} in {:?}", now.events);
        }
    }
    assert!(missing.is_empty(), "{missing:?} never happened");
}

#[test]
fn every_mechanical_event_has_a_sound_and_a_pulse() {
    let start = start_with("").editing("guns/rifle.ron", &[("magazine_size", "2")]);
    let frames = Shooter::from_start(start, "rifle").watch(|shooter| {
        shooter.hold_trigger(0.4);
        shooter.tap(Action::FireMode);
        shooter.eject();
        shooter.draw_magazine();
        shooter.insert(Pose::IDENTITY);
        shooter.rack();
        shooter.draw_magazine();
        shooter.stow();
        shooter.move_hand_to(Side::Right, shooter.now.player.holsters[0]);
        shooter.open(Side::Right);
        shooter.close(Side::Right);
        shooter.move_gun(READY * Pose::turned(pitched(-90.0)));
        shooter.run(0.2);
        shooter.open(Side::Right);
        shooter.run(0.4);
        shooter.close(Side::Right);
    });
    let action = ["slide_lock", "fire_mode", "handle_pull", "handle_release"];
    let well = ["magazine_release", "magazine_out", "magazine_enter", "magazine_seat"];
    let hands = ["grab", "drop", "pull", "holster", "pouch_draw", "pouch_return"];
    assert_heard_and_felt(&frames, &[&action[..], &well, &hands].concat());
}

#[test]
fn every_failure_has_a_sound_and_a_pulse() {
    let start = start_with("").editing("guns/pistol.ron", &[("reserve", "1")]);
    let frames = Shooter::from_start(start, "pistol").watch(|shooter| {
        shooter.tap(Action::FireMode);
        shooter.tap(Action::EjectLeft);
        shooter.draw_magazine();
        shooter.offer(-CLEAR, Pose::IDENTITY);
        shooter.offer(0.0, Pose::IDENTITY);
        shooter.open(Side::Left);
        shooter.eject();
        shooter.press_eject();
        shooter.fire_rounds(2);
        shooter.take_hold("handle");
        shooter.pull_trigger();
        shooter.open(Side::Left);
        shooter.grip_pouch();
    });
    let refusals = ["one_fire_mode", "no_gun_held", "well_full", "no_magazine", "pouch_empty"];
    assert_heard_and_felt(&frames, &[&refusals[..], &["chamber_empty", "handle_held"]].concat());
}

#[test]
fn a_shot_is_felt_in_the_hands_on_the_gun_as_strongly_as_the_player_has_set() {
    let mut shooter = Shooter::in_hand("pistol", Side::Left);
    let felt = |shooter: &mut Shooter| {
        shooter.take_events();
        shooter.fire_rounds(1);
        (of_type(&shooter.take_events(), "pulse"))
            .map(|pulse| format!("{} {}", pulse["hand"].as_str().unwrap(), pulse["strength"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(felt(&mut shooter), ["left 1.0"]);
    shooter.run(0.3);
    shooter.set(|settings| settings.haptic_strength = 0.5);
    shooter.support();
    assert_eq!(felt(&mut shooter), ["left 0.5", "right 0.5"]);
}
