//! Recoil, which moves the gun and never the round.

use super::prelude::*;

/// The gun's poses for a second from a shot, as seen from where it was before.
fn kick(shooter: &mut Shooter) -> Vec<Pose> {
    let (id, rest) = (shooter.id, shooter.gun().pose);
    let frames = shooter.watch(|shooter| {
        shooter.pull_trigger();
        shooter.run(1.0);
    });
    frames.iter().map(|now| now.item(id).pose.within(rest)).collect()
}

fn turn(pose: &Pose) -> f32 {
    degrees_apart(*pose, Pose::IDENTITY)
}

#[test]
fn every_round_of_a_burst_leaves_along_the_barrel_as_it_is_drawn() {
    let mut shooter = Shooter::new("rifle");
    shooter.move_gun(READY * Pose::turned(yawed(30.0) * pitched(10.0)));
    let (id, aimed) = (shooter.id, shooter.socket("muzzle").forward());
    let mut off_aim = Vec::new();
    for now in shooter.watch(|shooter| shooter.hold_trigger(1.0)) {
        let muzzle = now.item(id).sockets["muzzle"];
        for shot in of_type(&now.events, "shot") {
            assert_at(vector(&shot["from"]), muzzle.pos, 1e-5);
            assert_at(vector(&shot["dir"]), muzzle.forward(), 1e-5);
            off_aim.push(degrees_between(muzzle.forward(), aimed));
        }
    }
    assert_near(off_aim[0], 0.0, 1e-3);
    assert!(largest(off_aim) > 1.0);
}

#[test]
fn a_round_arrives_in_the_frame_that_it_is_fired() {
    let mut shooter = Shooter::new("marksman");
    shooter
        .command(GameCommand::Block { pos: Vec3::NEG_Z * 501.0, size: Vec3::new(9.0, 9.0, 2.0) });
    shooter.controls.hands.right.trigger = 1.0;
    shooter.step();
    let impact = of_type(&shooter.now.events, "impact").next().unwrap();
    assert_at(vector(&impact["pos"]), shooter.socket("muzzle").pos.with_z(-500.0), 0.01);
}

#[test]
fn each_gun_follows_its_own_curves_and_comes_exactly_to_rest() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        let (head, design) = (shooter.now.player.head, shooter.design.clone());
        let poses = kick(&mut shooter);
        let (back, up) = (design.recoil.position.peak(), design.recoil.rotation.peak());
        assert_near(largest(poses.iter().map(|pose| pose.pos.z)), back, 0.1 * back);
        let rise = largest(poses.iter().map(|pose| pose.forward().y.asin().to_degrees()));
        assert_near(rise, up, 0.1 * up + design.spread.heat_to_spread.at(0.0) / 2.0);
        assert_same_pose(*poses.last().unwrap(), Pose::IDENTITY);
        assert_same_pose(shooter.now.player.head, head);
    }
}

#[test]
fn the_pistol_pops_up_hard_and_is_level_while_it_still_slides_forward() {
    let mut shooter = Shooter::new("pistol");
    let poses = kick(&mut shooter);
    assert!(largest(poses[..shooter.frames_in(0.06)].iter().map(turn)) > 10.0);
    let level = poses.iter().rposition(|pose| turn(pose) > 0.05).unwrap() + 1;
    assert!(poses[level].pos.z > 0.005);
    assert!(poses[level + 1].pos.z < poses[level].pos.z);
}

#[test]
fn a_second_hand_softens_the_kick() {
    let mut shooter = Shooter::new("rifle");
    let alone = largest(kick(&mut shooter).iter().map(turn));
    shooter.support();
    assert!(largest(kick(&mut shooter).iter().map(turn)) < 0.7 * alone);
}

#[test]
fn the_thirtieth_round_leaves_the_hand_no_farther_off_than_the_first() {
    for gun in ["smg", "rifle"] {
        let mut shooter = Shooter::new(gun);
        let (rest, widest) =
            (shooter.tracked(Side::Right), shooter.design.spread.heat_to_spread.peak());
        let mut kicks: Vec<Vec<Pose>> = Vec::new();
        for now in shooter.watch(|shooter| shooter.hold_trigger(3.0)) {
            kicks.extend(of_type(&now.events, "shot").map(|_| Vec::new()));
            kicks.last_mut().unwrap().push(now.player.right.pose.within(rest));
        }
        let pushed = |round: usize| largest(kicks[round].iter().map(|pose| pose.pos.length()));
        let turned = |round: usize| largest(kicks[round].iter().map(turn));
        // Frames fall on different parts of the curve from one round to the next.
        for round in 1..30 {
            assert!(pushed(round) < 1.1 * pushed(0));
            assert!(turned(round) < 1.1 * turned(0) + widest / 2.0);
        }
    }
}

#[test]
fn each_kick_goes_a_slightly_different_way() {
    let mut shooter = Shooter::new("pistol");
    let sideways: Vec<_> = (0..8)
        .map(|_| {
            let peak = kick(&mut shooter).into_iter().max_by(|a, b| turn(a).total_cmp(&turn(b)));
            peak.unwrap().forward().x.asin().to_degrees()
        })
        .collect();
    assert!(sideways.iter().any(|&way| way > 0.05) && sideways.iter().any(|&way| way < -0.05));
    assert!(largest(sideways.iter().map(|way| way.abs())) < 2.0, "{sideways:?}");
}

#[test]
fn at_25_metres_hurried_pistol_shots_miss_and_patient_ones_hit() {
    const TORSO: Vec3 = Vec3::new(0.0, 1.175, -25.0);
    const FOLLOWING_SHOTS: usize = 15;
    let hit_rate = |interval: f32, is_supported: bool| {
        let mut shooter = Shooter::arm(Player::on_level("range"), "pistol", Side::Right);
        shooter.aim_at(TORSO);
        if is_supported {
            shooter.support();
        }
        for shot in 0..=FOLLOWING_SHOTS {
            shooter.pull_trigger();
            shooter.run(interval - 2.0 * shooter.dt());
            if shot == 0 {
                assert_eq!(count(&shooter.take_events(), "hit"), 1);
            }
        }
        let events = shooter.take_events();
        assert_eq!(count(&events, "shot"), FOLLOWING_SHOTS);
        let hits = of_type(&events, "hit").filter(|hit| hit["zone"] == "torso").count();
        let hands = if is_supported { "two hands" } else { "one hand" };
        println!("{interval} s apart, {hands}: {hits} of {FOLLOWING_SHOTS} hit the torso");
        hits as f32 / FOLLOWING_SHOTS as f32
    };
    for is_supported in [false, true] {
        // About the quickest that a finger can manage, and a quick string.
        assert!(hit_rate(0.12, is_supported) < 0.1);
        assert!(hit_rate(0.17, is_supported) < 0.3);
        assert_eq!(hit_rate(0.35, is_supported), 1.0);
    }
}
