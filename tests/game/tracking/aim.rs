//! Guns and pointers follow each controller's own aim pose, and the glove its grip pose.

use serde_json::json;

use super::*;
use crate::{guns::shooter::each_gun_in_each_hand, process::Running, staging::start_with};

/// Touch, Index and a Vive wand, and one that is not square to its grip.
fn aims() -> [Quat; 4] {
    [pitched(-60.0), pitched(-55.0), pitched(-4.0), yawed(6.0) * pitched(-40.0) * rolled(9.0)]
}

#[test]
fn a_round_leaves_along_the_aim_pose_and_the_glove_stays_where_the_hand_is() {
    for ((gun, side), aim) in each_gun_in_each_hand().zip(aims().into_iter().cycle()) {
        let mut shooter = Shooter::in_hand(gun, side);
        let wanted = yawed(10.0) * pitched(5.0);
        shooter.controller(side).aim = aim;
        shooter.controller(side).pose.rot = wanted * aim.inverse();
        shooter.run(0.3);
        assert_at(shooter.now.hand(side).pose.pos, shooter.tracked(side).pos, 1e-4);
        shooter.controller(side).trigger = 1.0;
        shooter.step();
        let events = shooter.take_events();
        let way = vector(&of_type(&events, "shot").next().unwrap()["dir"]);
        assert_near(degrees_between(way, wanted * Vec3::NEG_Z), 0.0, 0.1);
    }
}

#[test]
fn an_empty_glove_keeps_the_grip_pose_and_pulls_what_the_aim_pose_points_at() {
    for aim in aims() {
        let start = start_with(r#"guns: [("pistol", (at: Xyz(0.0, 0.02, -3.0)))],"#);
        let mut player = Player::from_start(start, Player::HZ);
        let hand = &mut player.controls.hands.left;
        hand.aim = aim;
        hand.pose =
            facing(hand.pose.pos, player.now.items[0].pose.pos) * Pose::turned(aim.inverse());
        player.run(0.3);
        assert_same_pose(player.now.player.left.pose, player.controls.hands.left.pose);
        player.controls.hands.left.grip = 1.0;
        player.step();
        assert!(player.now.player.left.holding.is_some());
    }
}

#[test]
fn the_menu_is_pointed_at_along_the_aim_pose() {
    for aim in aims() {
        let mut player = Running::start(&["drive"]);
        let now = player.send(json!({"held": ["menu"], "frames": 2}));
        let pointer = facing(Vec3::new(0.2, 1.4, -0.3), vector(&now["panel"]["buttons"][1]["pos"]));
        let hand = json!({"pos": pointer.pos, "rot": pointer.rot * aim.inverse(), "aim": aim});
        let now = player.send(json!({"right": hand, "frames": 2}));
        assert_eq!(now["panel"]["buttons"][1]["pointed_at"], true);
    }
}

#[test]
fn an_aim_that_is_no_rotation_is_refused_by_name() {
    let mut player = Running::start(&["drive"]);
    player.write("{\"left\": {\"aim\": [0, 0, 0, 0]}}\n");
    assert!(player.reply()["error"].as_str().unwrap().starts_with("left.aim"));
}

/// A rifle at the shoulder in both hands, pitched about the shoulder by that many degrees.
fn shouldered(has_stock: bool, pitch: f32) -> Shooter {
    let mut shooter = Shooter::new("rifle");
    shooter.set(|settings| settings.virtual_stock = has_stock);
    let raised = Pose::about(Vec3::new(0.1, 1.5, 0.0), pitched(pitch));
    shooter.move_gun(raised * Pose::at(Vec3::new(0.1, 1.5, -0.18)));
    shooter.support();
    shooter.run(0.3);
    shooter
}

#[test]
fn the_virtual_stock_stays_within_three_degrees_of_the_hands_however_steep_the_aim() {
    for pitch in [-70.0, -35.0, 0.0, 35.0, 70.0] {
        let [with, without] = [true, false].map(|it| shouldered(it, pitch).gun().pose.forward());
        assert_near(degrees_between(with, without), 0.0, 3.0);
    }
}

#[test]
fn neither_a_nod_nor_a_glance_moves_the_virtual_stocks_aim() {
    for turn in [pitched(45.0), pitched(-45.0), yawed(50.0)] {
        let mut shooter = shouldered(true, 0.0);
        let before = shooter.gun().pose.forward();
        let neck = Vec3::new(0.0, 1.63, 0.09);
        shooter.controls.head = Pose::about(neck, turn) * shooter.controls.head;
        shooter.run(0.3);
        assert_near(degrees_between(shooter.gun().pose.forward(), before), 0.0, 0.1);
    }
}
