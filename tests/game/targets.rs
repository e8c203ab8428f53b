//! Targets, and the one damage path that fells them.

use bevy::prelude::*;
use parapet_core::{
    GameCommand, Side,
    damage::{Cause, Damage, Zone},
    math::horizontal,
};

use crate::{guns::Shooter, harness::*, measure::*, staging::start_with};

const TORSO: Vec3 = Vec3::new(0.0, 1.2, -10.0);
const HEAD: Vec3 = Vec3::new(0.0, 1.65, -10.0);

fn facing_a_falling_target() -> Shooter {
    let start = start_with("targets: [(Falling, (at: Xyz(0.0, 0.0, -10.0)))],");
    Shooter::from_start(start, "pistol")
}

fn shoot(shooter: &mut Shooter, point: Vec3) {
    shooter.aim_at(point);
    shooter.pull_trigger();
    shooter.run(0.35);
}

#[test]
fn a_target_loses_health_to_each_hit_falls_once_it_has_none_and_rises_again() {
    let mut shooter = facing_a_falling_target();
    let (full, damage) = (shooter.now.targets[0].health.unwrap(), shooter.design.damage.0);
    for hits in 1..=(full / damage).ceil() as u32 {
        assert_eq!(shooter.now.targets[0].tilt, 0.0);
        shoot(&mut shooter, TORSO);
        assert_eq!(shooter.now.targets[0].health, Some((full - damage * hits as f32).max(0.0)));
    }
    shooter.run_until(1.0, |now| now.targets[0].tilt > 80.0);
    assert_eq!(count(&shooter.take_events(), "killed"), 1);

    shoot(&mut shooter, TORSO);
    assert_eq!(count(&shooter.take_events(), "hit"), 0);
    shooter.run_until(6.0, |now| now.targets[0].tilt == 0.0);
    assert_eq!(shooter.now.targets[0].health, Some(full));
    assert!(shooter.now.targets[0].marks.is_empty());
}

#[test]
fn a_hit_on_the_head_does_more_than_one_on_the_torso() {
    let mut shooter = facing_a_falling_target();
    shoot(&mut shooter, TORSO);
    shoot(&mut shooter, HEAD);
    let events = shooter.take_events();
    let hits: Vec<_> = of_type(&events, "hit").collect();
    assert_eq!([&hits[0]["zone"], &hits[1]["zone"]], ["torso", "head"]);
    assert!(hits[1]["damage"].as_f64() > hits[0]["damage"].as_f64());
}

#[test]
fn damage_from_anything_reaches_a_target_and_a_player_by_the_same_path() {
    let mut shooter = facing_a_falling_target();
    let victims = [shooter.now.targets[0].id, shooter.now.player.id];
    for target in victims {
        let blow = Damage {
            target,
            cause: Cause::HeavyLanding,
            zone: Zone::Torso,
            amount: 1000.0,
            pos: TORSO,
            dir: Vec3::Z,
        };
        // The second finds it down already, and must not kill it again.
        shooter.game.world_mut().write_message_batch([blow, blow]);
    }
    shooter.step();
    assert_eq!((shooter.now.targets[0].health, shooter.now.player.health), (Some(0.0), 0.0));
    let killed = of_type(&shooter.now.events, "killed").map(|it| it["target"].as_u64().unwrap());
    assert_eq!(killed.collect::<Vec<_>>(), victims.map(|id| id.0));
}

#[test]
fn a_near_miss_and_a_round_into_cover_do_nothing() {
    let mut shooter = facing_a_falling_target();
    shoot(&mut shooter, TORSO + Vec3::X * 0.3);
    shooter.command(GameCommand::Block { pos: TORSO + Vec3::Z, size: Vec3::splat(0.5) });
    shoot(&mut shooter, TORSO);
    let events = shooter.take_events();
    assert_eq!((count(&events, "shot"), count(&events, "hit")), (2, 0));
}

#[test]
fn the_ranges_targets_at_5_10_25_and_50_metres_stay_up_and_show_where_they_were_hit() {
    let mut shooter = Shooter::arm(Player::on_level("range"), "rifle", Side::Right);
    for (index, distance) in [5.0, 10.0, 25.0, 50.0].into_iter().enumerate() {
        let base = shooter.now.targets[index].pos;
        assert_near(horizontal(base).length(), distance, 0.05);
        let points = [-0.1, 0.0, 0.1].map(|x| base + Vec3::new(x, 1.2 + x, 0.0));
        for point in points {
            shoot(&mut shooter, point);
        }
        let target = &shooter.now.targets[index];
        assert_eq!((target.marks.len(), target.tilt), (3, 0.0));
        for (&mark, point) in target.marks.iter().zip(points) {
            // Short of its zero, a round is below the reticle by up to the sight's height.
            assert_at(mark, point, 0.07);
        }
    }
    assert!(shooter.now.targets[..4].iter().all(|target| target.marks.len() == 3));
}
