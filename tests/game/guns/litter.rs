//! What ends up on the floor, and how much of it stays.

use parapet_guns::{Casing, HandsTuning};

use super::prelude::*;

fn casings(shooter: &mut Shooter) -> Vec<Vec3> {
    let world = shooter.game.world_mut();
    world.query_filtered::<&Pose, With<Casing>>().iter(world).map(|pose| pose.pos).collect()
}

fn lying(shooter: &Shooter, kind: &str) -> Vec<Id> {
    shooter.now.items.iter().filter(|item| item.kind == kind).map(|item| item.id).collect()
}

#[test]
fn a_casing_flies_out_to_the_right_and_rings_on_the_floor() {
    let mut shooter = Shooter::new("rifle");
    shooter.pull_trigger();
    shooter.run(0.1);
    let flown = casings(&mut shooter)[0] - READY * shooter.design.ejector.pos;
    assert!(flown.x > 0.1 && flown.y > 0.0, "{flown}");
    shooter.run(2.5);
    assert!((0.0..0.02).contains(&casings(&mut shooter)[0].y));
    assert!(count(&shooter.take_events(), "casing") > 0);
}

#[test]
fn casings_are_cleared_away_past_their_count() {
    let start = start_with("").editing("guns/smg.ron", &[("magazine_size", "60")]);
    let mut shooter = Shooter::from_start(start, "smg");
    let most = shooter.game.world_mut().resource::<HandsTuning>().loose.most_casings;
    let mut fired = 0;
    for now in shooter.watch(|shooter| shooter.hold_trigger(4.2)) {
        fired += count(&now.events, "shot");
        assert_eq!(now.casings, fired.min(most));
    }
    assert!(fired > most);
}

#[test]
fn the_oldest_empty_magazines_are_cleared_away_and_loaded_ones_stay() {
    let start = (start_with("").editing("guns/pistol.ron", &[("magazine_size", "1")]))
        .editing("tuning/hands.ron", &[("most_empty_magazines", "2")]);
    let mut shooter = Shooter::from_start(start, "pistol");
    let loaded = shooter.eject();
    let mut empties = Vec::new();
    for _ in 0..4 {
        shooter.draw_magazine();
        shooter.insert(Pose::IDENTITY);
        shooter.fire_rounds(1);
        shooter.move_hand_by(Side::Right, Vec3::X * 0.25);
        empties.push(shooter.eject());
    }
    shooter.run(3.0);
    assert_eq!(lying(&shooter, "pistol_magazine"), [loaded, empties[2], empties[3]]);
}

#[test]
fn ammunition_that_is_cleared_away_goes_back_to_the_pouch() {
    let start = start_with("").editing("tuning/hands.ron", &[("most_ammunition", "1")]);
    let mut shooter = Shooter::from_start(start, "pistol");
    let reserve = shooter.reserve();
    for _ in 0..3 {
        shooter.rack();
    }
    shooter.run(4.0);
    assert_eq!((lying(&shooter, "pistol_round").len(), shooter.reserve()), (1, reserve + 2));
}

#[test]
fn each_gun_dropped_on_a_table_comes_to_rest_on_it() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        let (pos, size) = (Vec3::new(0.0, 0.4, -2.4), Vec3::new(4.0, 0.8, 4.0));
        shooter.command(GameCommand::Block { pos, size });
        shooter.move_gun(Pose::at(Vec3::new(0.0, 1.3, -1.2)));
        shooter.run(0.2);
        shooter.open(Side::Right);
        shooter.run(3.5);
        assert!((0.8..1.0).contains(&shooter.gun().pose.pos.y), "{}", shooter.gun().pose.pos);
        assert_eq!(shooter.gun().vel, Vec3::ZERO);
    }
}
