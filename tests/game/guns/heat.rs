//! Heat, and the angle of spread that follows from it.

use parapet_guns::{Gun, Spec};

use super::prelude::*;

fn fire(shooter: &mut Shooter) {
    shooter.controls.hands.right.trigger = 1.0;
    shooter.step();
    shooter.controls.hands.right.trigger = 0.0;
}

#[test]
fn one_pistol_shot_opens_the_cone_from_least_to_most() {
    let mut shooter = Shooter::new("pistol");
    assert_eq!((shooter.state().heat, shooter.state().spread), (0.0, 2.5));
    for _ in 0..2 {
        fire(&mut shooter);
        assert_eq!((shooter.state().heat, shooter.state().spread), (12.0, 10.0));
        shooter.run(0.15);
    }
}

#[test]
fn heat_holds_through_the_delay_and_then_falls_steadily_at_any_frame_rate() {
    for hz in [45.0, 90.0, 144.0] {
        let mut shooter = Shooter::arm(Player::at_hz(hz), "pistol", Side::Right);
        fire(&mut shooter);
        let (fired_at, design) = (shooter.now.time, shooter.design.clone());
        for _ in 0..shooter.frames_in(0.6) {
            shooter.step();
            let cooling = (shooter.now.time - fired_at) as f32 - design.spread.cooldown_delay.0;
            let heat = (12.0 - design.spread.cooldown.0 * cooling).clamp(0.0, 12.0);
            assert_near(shooter.state().heat, heat, 0.01);
            assert_near(shooter.state().spread, 2.5 + 7.5 * heat / 12.0, 0.01);
        }
        assert_eq!(shooter.state().heat, 0.0);
    }
}

#[test]
fn a_gun_that_has_rested_in_a_holster_is_drawn_cold() {
    let mut shooter = Shooter::new("pistol");
    shooter.move_hand_to(Side::Right, shooter.now.player.holsters[0]);
    fire(&mut shooter);
    shooter.open(Side::Right);
    assert_eq!(shooter.state().heat, 12.0);
    shooter.run(0.6);
    shooter.close(Side::Right);
    assert_eq!((shooter.held_in(Side::Right), shooter.state().heat), (Some(shooter.id), 0.0));
}

#[test]
fn the_heat_that_a_shot_adds_depends_on_the_heat_so_far() {
    let mut shooter = Shooter::new("rifle");
    let (id, design) = (shooter.id, shooter.design.clone());
    let frames = shooter.watch(|shooter| shooter.hold_trigger(0.6));
    let mut heats = vec![0.0];
    heats.extend(frames.iter().map(|now| now.item(id).gun.as_ref().unwrap().heat));
    heats.dedup();
    for pair in heats.windows(2) {
        assert_near(pair[1] - pair[0], design.spread.heat_per_shot.at(pair[0]), 1e-4);
    }
    assert!(heats[6] - heats[5] > heats[1] - heats[0]);
}

#[test]
fn the_cold_marksman_rifle_has_no_spread_at_all_even_on_the_move() {
    let mut shooter = Shooter::new("marksman");
    shooter.set(|settings| settings.classic_spread = true);
    shooter.controls.movement = Vec2::Y;
    shooter.run(0.5);
    assert_eq!(shooter.state().spread, 0.0);
    fire(&mut shooter);
    let shot = of_type(&shooter.now.events, "shot").next().unwrap();
    assert_at(vector(&shot["dir"]), Vec3::NEG_Z, 1e-5);
    assert!(shooter.state().spread > 2.0);
    shooter.run(1.0);
    assert_eq!(shooter.state().spread, 0.0);
}

#[test]
fn the_owners_speed_adds_three_degrees_at_a_walk_and_eight_at_a_run() {
    let mut shooter = Shooter::new("pistol");
    for stick in [0.5, 1.0] {
        shooter.controls.movement = Vec2::Y * stick;
        shooter.run(0.6);
        assert_near(shooter.state().spread, 2.5 + 3.0, 0.01);
    }
    shooter.hold(Action::Sprint);
    shooter.run(0.6);
    assert_near(shooter.state().spread, 2.5 + 8.0, 0.01);
}

#[test]
fn aiming_and_crouching_each_scale_the_final_angle() {
    let mut shooter = Shooter::new("pistol");
    let design = shooter.design.clone();
    let (aim, crouch) = (design.spread.aim_multiplier.0, design.spread.crouch_multiplier.0);
    assert!(aim < 1.0 && crouch < 1.0);
    shooter.aim_at(Vec3::new(0.0, 1.7, -25.0));
    assert_near(shooter.state().spread, 2.5 * aim, 1e-3);
    shooter.controls.head.pos.y = 0.9;
    shooter.step();
    assert_near(shooter.state().spread, 2.5 * crouch, 1e-3);
    shooter.aim_at(Vec3::new(0.0, 0.9, -25.0));
    fire(&mut shooter);
    assert_near(shooter.state().spread, 10.0 * aim * crouch, 1e-3);
}

#[test]
fn other_code_can_read_add_to_and_set_heat_within_the_curves_ends() {
    let mut shooter = Shooter::new("pistol");
    // It does not cool during the delay after a shot.
    fire(&mut shooter);
    let world = shooter.game.world_mut();
    let (mut gun, spec) = world.query::<(&mut Gun, &Spec)>().single_mut(world).unwrap();
    gun.add_heat(100.0, spec);
    assert_eq!(gun.heat(), 12.0);
    gun.set_heat(-1.0, spec);
    assert_eq!(gun.heat(), 0.0);
    gun.set_heat(2.0, spec);
    gun.add_heat(4.0, spec);
    shooter.step();
    assert_eq!((shooter.state().heat, shooter.state().spread), (6.0, 6.25));
}
