//! Carrying a gun: at speed, in holsters, from hand to hand and out of tracking.

use super::prelude::*;

#[test]
fn a_held_gun_does_not_trail_through_top_speed_and_a_snap_turn() {
    for (gun, is_supported) in [("pistol", false), ("rifle", true)] {
        let mut shooter = Shooter::new(gun);
        if is_supported {
            shooter.support();
        }
        let id = shooter.id;
        let places = |now: &parapet::Snapshot| {
            let sockets = &now.item(id).sockets;
            [sockets["grip"], sockets["muzzle"], now.player.left.pose, now.player.right.pose]
                .map(|pose| pose.within(now.player.head).pos)
        };
        let at_rest = places(&shooter.now);
        let frames = shooter.watch(|shooter| {
            shooter.controls.movement = Vec2::Y;
            shooter.hold(Action::Sprint);
            shooter.run(1.5);
            shooter.controls.turn = 1.0;
            shooter.run(0.3);
            shooter.command(GameCommand::Velocity(Vec3::new(60.0, 25.0, 0.0)));
            shooter.run(0.5);
        });
        assert!(largest(frames.iter().map(|now| now.player.vel.length())) > 50.0);
        for (place, rest) in frames.iter().flat_map(|now| places(now).into_iter().zip(at_rest)) {
            assert_at(place, rest, 0.001);
        }
    }
}

#[test]
fn a_rifle_in_both_hands_arrives_with_a_teleport_in_the_same_frame() {
    let mut shooter = Shooter::new("rifle");
    shooter.support();
    let (before, travel) = (shooter.gun().pose, Vec3::new(40.0, 0.0, -70.0));
    shooter.command(GameCommand::Place(travel));
    shooter.step();
    assert_same_pose(shooter.gun().pose, Pose::at(travel) * before);
    assert_eq!(Side::BOTH.map(|side| shooter.held_in(side)), [Some(shooter.id); 2]);
}

#[test]
fn each_holster_keeps_a_gun_on_the_body_for_either_hand() {
    for (slot, side) in [(0, Side::Right), (1, Side::Left), (2, Side::Left), (3, Side::Right)] {
        let mut shooter = Shooter::in_hand(GUNS[slot], side);
        shooter.move_hand_to(side, shooter.now.player.holsters[slot] + Vec3::Y * 0.08);
        shooter.open(side);
        shooter.controls.movement = Vec2::Y;
        shooter.controls.turn = 1.0;
        shooter.run(0.5);
        assert_at(shooter.gun().pose.pos, shooter.now.player.holsters[slot], 0.001);
        shooter.controls.movement = Vec2::ZERO;
        shooter.run(0.3);
        shooter.move_hand_to(side.other(), shooter.now.player.holsters[slot]);
        shooter.close(side.other());
        shooter.run(0.2);
        assert_same_pose(shooter.socket("grip"), shooter.tracked(side.other()));
    }
}

#[test]
fn a_gun_passes_from_hand_to_hand_and_fires_from_the_new_one() {
    for (gun, side) in each_gun_in_each_hand() {
        let mut shooter = Shooter::in_hand(gun, side);
        let id = shooter.id;
        let frames = shooter.watch(|shooter| {
            shooter.take_hold("grip");
            shooter.open(side);
            shooter.run(0.2);
        });
        for pair in frames.windows(2) {
            assert_at(pair[1].item(id).pose.pos, pair[0].item(id).pose.pos, 0.01);
        }
        (shooter.main, shooter.off) = (side.other(), side);
        assert_eq!((shooter.held_in(side), shooter.held_in(side.other())), (None, Some(id)));
        shooter.pull_trigger();
        assert_eq!(count(&shooter.take_events(), "shot"), 1);
    }
}

#[test]
fn a_magazine_passes_from_hand_to_hand() {
    let mut shooter = Shooter::new("pistol");
    let magazine = shooter.draw_magazine();
    shooter.open(Side::Right);
    shooter.move_hand_by(Side::Left, Vec3::new(0.0, 0.4, -0.2));
    shooter.move_hand_to(Side::Right, shooter.now.item(magazine).pose.pos);
    shooter.close(Side::Right);
    assert_eq!(Side::BOTH.map(|side| shooter.held_in(side)), [None, Some(magazine)]);
}

#[test]
fn a_gun_in_each_hand_answers_to_its_own_trigger_and_button() {
    let right = Shooter::new("pistol");
    let pistol = right.id;
    let mut left = Shooter::arm(right.player, "smg", Side::Left);
    left.pull_trigger();
    left.eject();
    assert_eq!(left.state().counter.rounds, 1);
    assert_eq!(left.now.item(pistol).gun.as_ref().unwrap().counter.rounds, 16);
}

#[test]
fn a_hand_that_loses_tracking_stays_where_it_was_on_the_body() {
    for side in Side::BOTH {
        let mut shooter = Shooter::in_hand("pistol", side);
        let on_body = |shooter: &Shooter| {
            let player = &shooter.now.player;
            shooter.gun().pose.within(Pose::new(player.pos, yawed(player.heading)))
        };
        let before = on_body(&shooter);
        shooter.controller(side).tracked = false;
        shooter.controller(side).pose = Pose::IDENTITY;
        shooter.controls.movement = Vec2::Y;
        shooter.controls.turn = 1.0;
        shooter.run(1.0);
        assert!(shooter.now.player.pos.length() > 1.0);
        assert_eq!(shooter.held_in(side), Some(shooter.id));
        assert_same_pose(on_body(&shooter), before);
    }
}
