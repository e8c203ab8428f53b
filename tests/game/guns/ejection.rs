//! A magazine on its way out of the well.

use super::prelude::*;

#[test]
fn an_ejected_magazine_runs_down_the_spline_of_a_tilted_gun() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        shooter.move_gun(READY * Pose::turned(rolled(50.0)));
        let (held, well) = (shooter.gun().pose, shooter.design.well);
        let magazine = shooter.state().magazine.unwrap();
        let frames = shooter.watch(|shooter| {
            shooter.eject();
        });
        let mut depths = Vec::new();
        for now in frames.iter().take_while(|now| count(&now.events, "magazine_out") == 0) {
            let local = now.magazines[&magazine].within(held);
            depths.push(well.depth_of(local.pos));
            assert_at(local.pos, well.at(well.depth_of(local.pos)).pos, 0.001);
        }
        let falls: Vec<_> = depths.windows(2).map(|pair| pair[0] - pair[1]).collect();
        assert!(falls.len() > 5 && falls.is_sorted() && falls[0] > 0.0, "{depths:?}");
        assert!(depths.len() < frames.len());
    }
}

#[test]
fn in_an_upturned_gun_the_magazine_stays_until_the_gun_is_righted() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        shooter.move_gun(READY * Pose::turned(rolled(179.0)));
        let magazine = shooter.eject();
        shooter.run(0.5);
        assert_near(shooter.depth_of(magazine), shooter.design.well.length, 0.001);
        assert_eq!(shooter.state().counter.rounds, 1);
        shooter.move_gun(READY);
        shooter.run(0.8);
        assert!(shooter.now.item(magazine).pose.pos.y < 0.3);
    }
}

#[test]
fn clear_of_the_well_it_falls_freely_and_lies_on_the_floor_with_its_rounds() {
    let mut shooter = Shooter::new("rifle");
    shooter.fire_rounds(3);
    shooter.run(0.3);
    let magazine = shooter.eject();
    let falling = shooter.now.item(magazine).vel.y;
    shooter.run(0.1);
    assert_near((falling - shooter.now.item(magazine).vel.y) / 0.1, 9.81, 0.3);
    shooter.run(3.0);
    let lying = shooter.now.item(magazine);
    assert!((0.0..0.2).contains(&lying.pose.pos.y));
    assert_eq!((lying.vel, lying.rounds), (Vec3::ZERO, 27));
}

#[test]
fn a_magazine_ejected_on_the_move_keeps_the_bodys_speed() {
    let mut shooter = Shooter::new("smg");
    shooter.controls.movement = Vec2::Y;
    shooter.run(0.5);
    let magazine = shooter.eject();
    assert!(shooter.now.player.vel.z < -1.0);
    assert_near(shooter.now.item(magazine).vel.z, shooter.now.player.vel.z, 0.1);
}

#[test]
fn a_hand_pulls_a_seated_magazine_out_and_pushes_it_back() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        let magazine = shooter.state().magazine;
        shooter.offer(shooter.design.well.length, Pose::IDENTITY);
        shooter.close(Side::Left);
        shooter.offer(-CLEAR, Pose::IDENTITY);
        assert_eq!((shooter.held_in(Side::Left), shooter.state().magazine), (magazine, None));
        shooter.insert(Pose::IDENTITY);
        assert_eq!((shooter.held_in(Side::Left), shooter.state().magazine), (None, magazine));
    }
}

#[test]
fn a_hand_finds_the_seated_magazine_at_any_speed() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        let magazine = shooter.state().magazine;
        shooter.offer(shooter.design.well.length, Pose::IDENTITY);
        shooter.command(GameCommand::Velocity(Vec3::new(0.0, 5.0, -25.0)));
        shooter.close(Side::Left);
        assert_eq!(shooter.held_in(Side::Left), magazine);
    }
}

#[test]
fn a_magazine_gripped_off_centre_and_let_go_stays_in() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        let magazine = shooter.state().magazine;
        shooter.offer(shooter.design.well.length - 0.03, Pose::IDENTITY);
        shooter.close(Side::Left);
        shooter.run(0.3);
        assert_eq!(shooter.held_in(Side::Left), magazine);
        shooter.open(Side::Left);
        shooter.run(0.3);
        assert_eq!(shooter.state().magazine, magazine);
    }
}
