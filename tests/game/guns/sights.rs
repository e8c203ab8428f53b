//! Sights. The reticle is drawn toward the `zero` socket, so that is what must be true.

use parapet_core::data::Model;
use parapet_guns::Optic;

use super::prelude::*;

#[test]
fn the_round_lands_on_the_reticle_at_the_guns_own_zero_wherever_the_eye_is() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        let distance = shooter.design.sight.zero.0;
        shooter.aim_at(Vec3::new(0.0, 1.7, -distance));
        let zero = shooter.socket("zero").pos;
        assert_near(zero.distance(shooter.socket("muzzle").pos), distance, 0.01);
        let size = Vec3::new(4.0, 4.0, 1.0);
        shooter.command(GameCommand::Block { pos: zero - Vec3::Z * size.z / 2.0, size });
        for off_axis in [Vec3::ZERO, Vec3::X * 0.02, Vec3::NEG_Y * 0.02] {
            shooter.controls.head.pos = Vec3::Y * 1.7 + off_axis;
            shooter.run(0.6);
            assert_at(shooter.socket("zero").pos, zero, 0.001);
            shooter.pull_trigger();
            let events = shooter.take_events();
            assert_at(vector(&of_type(&events, "impact").next().unwrap()["pos"]), zero, 0.002);
        }
    }
}

#[test]
fn the_sight_line_runs_through_the_glass_above_the_barrel() {
    let files = built_in();
    for gun in GUNS {
        let design = Shooter::new(gun).design;
        let glass = Model::load(&files, &design.model, 0).unwrap().node("glass").unwrap();
        assert_at(glass.pos, design.sight_line.pos, 0.002);
        assert!(design.sight_line.pos.y > design.muzzle.pos.y);
    }
}

#[test]
fn only_the_marksman_rifle_magnifies() {
    let magnifies = |gun: &&str| match Shooter::new(gun).design.sight.optic {
        Optic::Scope { magnification } => magnification.0 > 1.0,
        Optic::Holographic => false,
    };
    assert_eq!(GUNS.into_iter().filter(magnifies).collect::<Vec<_>>(), ["marksman"]);
}

#[test]
fn a_gun_angle_offset_tips_muzzle_and_sight_together_in_either_hand() {
    for side in Side::BOTH {
        let mut shooter = Shooter::in_hand("rifle", side);
        let sight = shooter.socket("sight").within(shooter.socket("muzzle"));
        shooter.set(|settings| settings.gun_angle_offset = 20.0);
        shooter.step();
        assert_same_pose(shooter.socket("sight").within(shooter.socket("muzzle")), sight);
        assert_at(shooter.socket("grip").pos, shooter.tracked(side).pos, 1e-4);
        shooter.pull_trigger();
        let events = shooter.take_events();
        let shot = of_type(&events, "shot").next().unwrap();
        assert_at(vector(&shot["dir"]), pitched(20.0) * Vec3::NEG_Z, 1e-4);
    }
}
