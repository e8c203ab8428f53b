//! Hands and guns against solid things.

use super::prelude::*;

const FACE: f32 = -1.2;

/// There is a target behind a thin wall.
fn facing_a_wall(gun: &str, side: Side) -> Shooter {
    let start = start_with("targets: [(Scoring, (at: Xyz(0.0, 0.0, -5.0)))],");
    let mut shooter = Shooter::arm(Player::from_start(start, Player::HZ), gun, side);
    let size = Vec3::new(9.0, 9.0, 0.05);
    shooter.command(GameCommand::Block { pos: Vec3::Z * (FACE - size.z / 2.0), size });
    shooter.step();
    shooter
}

#[test]
fn a_hand_stops_at_a_wall_slides_along_it_and_comes_back() {
    let mut shooter = facing_a_wall("pistol", Side::Right);
    for x in [-0.2, -0.5] {
        shooter.move_hand_to(Side::Left, Vec3::new(x, 1.4, FACE - 0.3));
        let hand = shooter.now.player.left.pose.pos;
        assert!((FACE..FACE + 0.06).contains(&hand.z), "{hand}");
        assert_at(hand.with_z(0.0), Vec3::new(x, 1.4, 0.0), 0.01);
    }
    shooter.move_hand_to(Side::Left, Vec3::new(-0.3, 1.4, -0.4));
    assert_same_pose(shooter.now.player.left.pose, shooter.tracked(Side::Left));
}

#[test]
fn a_muzzle_pushed_through_a_wall_stops_there_and_so_does_its_round() {
    for (gun, side) in each_gun_in_each_hand() {
        let mut shooter = facing_a_wall(gun, side);
        let id = shooter.id;
        for grip in [FACE + 0.1, FACE - 0.5] {
            let frames = shooter.watch(|shooter| {
                shooter.move_gun(Pose::at(Vec3::new(0.0, 1.2, grip)));
                shooter.fire_rounds(1);
            });
            assert!(frames.iter().all(|now| now.item(id).sockets["muzzle"].pos.z > FACE));
            let events = shooter.take_events();
            assert_eq!(count(&events, "hit"), 0);
            assert_near(vector(&of_type(&events, "impact").next().unwrap()["pos"]).z, FACE, 0.001);
        }
    }
}

#[test]
fn a_gun_let_go_with_the_controller_beyond_a_wall_falls_on_this_side() {
    let mut shooter = facing_a_wall("rifle", Side::Right);
    shooter.move_gun(Pose::at(Vec3::new(0.0, 1.2, FACE - 0.5)));
    shooter.run(0.2);
    shooter.open(Side::Right);
    shooter.run(2.0);
    assert!(shooter.gun().pose.pos.z > FACE && shooter.gun().pose.pos.y < 0.7);
}

#[test]
fn a_hand_reaches_under_a_table_from_its_edge() {
    let mut shooter = Shooter::new("pistol");
    let (pos, size) = (Vec3::new(-0.9, 0.9, 0.0), Vec3::new(1.0, 0.05, 2.0));
    shooter.command(GameCommand::Block { pos, size });
    shooter.move_hand_to(Side::Left, Vec3::new(-0.3, 0.75, -0.2));
    shooter.move_hand_to(Side::Left, Vec3::new(-0.8, 0.75, -0.2));
    assert_same_pose(shooter.now.player.left.pose, shooter.tracked(Side::Left));
}
