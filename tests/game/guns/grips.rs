//! How a hand sits on what it holds.

use parapet_core::{FingerPose, data::Model};
use serde_json::Value;

use super::prelude::*;

#[test]
fn each_hand_is_a_skinned_mesh_of_real_size_with_every_finger_pose() {
    let files = built_in();
    for path in ["models/hand_left.glb", "models/hand_right.glb"] {
        let model = Model::load(&files, path, 0).unwrap();
        let wrist = model.node("wrist").unwrap().pos;
        assert_near(largest(model.points.iter().map(|point| point.distance(wrist))), 0.19, 0.02);

        let document = split_glb(files.bytes(path).unwrap()).0;
        let joints = document["skins"][0]["joints"].as_array().unwrap();
        let name = |joint: &Value| &document["nodes"][joint.as_u64().unwrap() as usize]["name"];
        assert!(joints.iter().any(|joint| name(joint) == "wrist"));
        let animations = document["animations"].as_array().unwrap();
        for pose in FingerPose::ALL.iter().map(<&str>::from) {
            assert!(animations.iter().any(|clip| clip["name"] == pose), "{path} lacks {pose}");
        }
    }
}

#[test]
fn a_hand_takes_the_place_and_the_finger_pose_of_each_socket() {
    for (gun, side) in each_gun_in_each_hand() {
        let mut shooter = Shooter::in_hand(gun, side);
        let (design, off) = (shooter.design.clone(), shooter.off);
        assert_eq!(shooter.now.hand(side).fingers, design.fingers.grip);
        assert_same_pose(shooter.now.hand(side).pose, shooter.socket("grip"));
        for (socket, fingers) in
            [("foregrip", design.fingers.foregrip), ("handle", design.fingers.handle)]
        {
            shooter.take_hold(socket);
            shooter.run(0.2);
            assert_eq!(shooter.now.hand(off).fingers, fingers);
            assert_same_pose(shooter.now.hand(off).pose, shooter.socket(socket));
            shooter.open(off);
            assert_eq!(shooter.now.hand(off).fingers, FingerPose::Open);
        }
        let magazine = shooter.draw_magazine();
        shooter.run(0.2);
        assert_eq!(shooter.now.hand(off).fingers, design.fingers.magazine);
        assert_same_pose(shooter.now.hand(off).pose, shooter.now.item(magazine).sockets["hold"]);
    }
}

#[test]
fn a_hand_that_closes_beside_a_socket_blends_onto_it() {
    let mut shooter = Shooter::new("pistol");
    shooter.move_hand(Side::Left, Pose::at(Vec3::NEG_X * 0.07) * shooter.socket("foregrip"));
    let frames = shooter.watch(|shooter| {
        shooter.step();
        shooter.close(Side::Left);
        shooter.run(0.3);
    });
    let path: Vec<_> = frames.iter().map(|now| now.player.left.pose.pos).collect();
    assert!(largest(path.windows(2).map(|pair| pair[0].distance(pair[1]))) < 0.015);
    assert_same_pose(shooter.now.player.left.pose, shooter.socket("foregrip"));
}

#[test]
fn the_index_finger_follows_a_trigger_that_is_only_part_pulled() {
    let mut shooter = Shooter::new("pistol");
    for pull in [0.1, 0.4, 0.25, 0.0] {
        shooter.controls.hands.right.trigger = pull;
        shooter.step();
        assert_eq!(shooter.now.player.right.trigger, pull);
    }
    assert_eq!(count(&shooter.take_events(), "shot"), 0);
}

#[test]
fn an_empty_hand_makes_a_fist() {
    let mut player = Player::new();
    player.controls.hands.left.grip = 1.0;
    player.step();
    assert_eq!(player.now.player.left.fingers, FingerPose::Fist);
    assert_eq!(player.now.player.right.fingers, FingerPose::Open);
}

#[test]
fn a_pistol_magazine_is_cupped_from_below_so_the_controllers_stay_apart() {
    let mut shooter = Shooter::new("pistol");
    shooter.eject();
    shooter.draw_magazine();
    shooter.insert(Pose::IDENTITY);
    assert!(shooter.state().magazine.is_some());
    let gap = shooter.tracked(Side::Right).pos - shooter.tracked(Side::Left).pos;
    assert!(gap.length() > 0.08 && gap.y > 0.06, "{gap}");
}
