//! Guards have bodies.

use super::*;

/// With a hand on the neck of a guard whose back is turned.
fn holding_guard(side: Side, fields: &str) -> Player {
    let mut player = among("", fields);
    player.post("patrol", ahead(0.7), BACK_TURNED);
    player.run(0.3);
    player.close_on(side, player.guard().bones["neck"] + Vec3::Z * 0.12);
    player.run(0.2);
    assert_eq!(player.guard().state, Alert::Held);
    player
}

fn beside_body(fields: &str) -> Player {
    let mut player = holding_guard(Side::Right, fields);
    player.run_until(4.0, is(Alert::Unconscious));
    player.grip(Side::Right, false);
    player.run(5.0);
    player
}

impl Player {
    fn take_collar(&mut self) {
        self.close_on(Side::Left, self.guard().bones["neck"] + Vec3::Y * 0.1);
        assert_eq!(self.is_on(Side::Left), Some("body"));
        self.hand_to(Side::Left, self.feet() + Vec3::new(-0.3, 0.8, -0.3));
    }

    /// About 5 m ahead.
    fn teleport_ahead(&mut self) {
        self.set(|it| it.teleport = true);
        self.controls.hands.right.pose.rot = pitched(70.0);
        self.hold(Action::Dash);
        self.run(0.2);
        self.release(Action::Dash);
        self.run(1.0);
        assert!(self.feet().z < -3.0, "{}", self.feet());
    }
}

#[test]
fn a_guard_blocks_the_way_and_feels_the_bump() {
    let mut player = Player::new();
    player.post_blind(ahead(2.0), BACK_TURNED);
    player.hold(Action::Crouch);
    player.controls.movement = Vec2::Y;
    player.run_until(4.0, is_roused);
    for now in player.snapshots_for(0.5) {
        assert!(now.player.pos.distance(now.guards[0].pos) > 0.4);
    }
    assert!(player.feet().z < -1.4);
}

#[test]
fn a_hand_that_stays_on_a_guard_is_felt() {
    let mut player = Player::new();
    player.post_blind(ahead(0.7), BACK_TURNED);
    player.run(1.0);
    assert!(!is_roused(&player.now));
    player.hand_to(Side::Left, player.guard().bones["chest"] + Vec3::Z * 0.1);
    player.run_until(1.0, is_roused);
}

#[test]
fn either_hand_chokes_a_guard_unconscious_unheard_by_one_beside_it() {
    for side in Side::BOTH {
        let mut player = holding_guard(side, "");
        player.post_blind(Vec3::new(3.0, 0.0, -0.7), BACK_TURNED);
        let took = player.time_until(4.0, is(Alert::Unconscious)).unwrap();
        player.run(3.0);
        let events = player.take_events();
        assert!(took > 2.0 && player.guard().bones["head"].y < 0.5);
        assert_eq!(["knocked_out", "killed", "noise"].map(|it| count(&events, it)), [1, 0, 0]);
        assert_eq!(player.now.guards[1].suspicion, 0.0);
    }
}

#[test]
fn a_guard_cannot_be_held_from_the_front_or_the_side() {
    for yaw in [FACING, 90.0] {
        let mut player = Player::new();
        player.post_blind(ahead(0.7), yaw);
        player.close_on(Side::Right, player.guard().bones["neck"] + Vec3::Z * 0.1);
        player.run(1.0);
        assert_eq!(player.guard().state, Alert::Searching);
    }
}

#[test]
fn a_guard_who_is_let_go_too_soon_turns_and_fights() {
    let mut player = holding_guard(Side::Left, "");
    player.grip(Side::Left, false);
    player.run_until(4.0, is(Alert::Fighting));
}

#[test]
fn a_held_guard_is_walked_about_and_takes_the_rounds_that_were_meant_for_its_holder() {
    let mut player = holding_guard(Side::Left, "");
    player.controls.hands.right.grip = 1.0;
    player.command(GameCommand::Give { side: Side::Right, gun: "pistol".into() });
    player.controls.movement = Vec2::Y;
    player.run(2.0);
    player.controls.movement = Vec2::ZERO;
    assert!(player.feet().z < -1.5);
    assert_at(player.guard().pos, player.feet() + ahead(0.55), 0.25);

    player.post("patrol", player.feet() + ahead(7.0), FACING);
    let shield = serde_json::json!(player.guard().id);
    player.run_until(10.0, has("hit"));
    assert_eq!(player.take("hit")[0]["target"], shield);
    assert_eq!(player.now.player.health, 100.0);
}

#[test]
fn a_gun_is_wrenched_from_a_guard_who_then_cannot_shoot() {
    let mut player = Player::new();
    player.post_blind(ahead(1.0), FACING);
    player.close_on(Side::Right, player.guard().muzzle.pos);
    assert_eq!(player.is_on(Side::Right), Some("weapon"));
    player.shift_hand(Side::Right, Vec3::new(0.3, 0.1, 0.3), 0.3);
    player.run(0.3);
    let gun = player.now.item(player.now.player.right.holding.unwrap());
    assert!(player.guard().disarmed && gun.gun.is_some() && gun.rounds > 0);
    player.run(6.0);
    assert!(!has_event(&mut player, "guard_shot"));
}

#[test]
fn a_body_is_dragged_behind_a_wall_where_a_passing_guard_does_not_find_it() {
    for is_hidden in [false, true] {
        let mut player = beside_body("");
        player.add_box(Vec3::new(2.0, 0.0, -3.2), Vec3::new(12.0, 3.0, -3.0));
        if is_hidden {
            player.take_collar();
            player.walk_to(Vec3::X * 8.0);
            assert!(player.guard().pos.x > 5.0);
            player.grip(Side::Left, false);
            player.run(4.0);
            assert_at(player.guard().pos, Vec3::X * 7.0, 1.2);
        }
        player.move_to(FAR_AWAY);
        player.post("patrol", ahead(8.0), FACING);
        player.run(5.0);
        assert_eq!(player.now.guards[1].state == Alert::Calm, is_hidden);
    }
}

#[test]
fn a_guard_steps_out_from_under_a_player_who_lands_on_it() {
    let mut player = Player::new();
    player.post_blind(ahead(3.0), BACK_TURNED);
    player.launch(ahead(3.0) + Vec3::new(0.05, 2.2, 0.0), Vec3::ZERO);
    player.run_to_landing();
    player.run(0.5);
    assert!(player.guard().pos.distance(player.feet()) > 0.3);
    assert_at(player.feet(), ahead(3.0), 0.06);
}

#[test]
fn one_hand_drags_a_body_up_a_flight_of_stairs() {
    let mut player = beside_body(r#"parts: [(part: "flight", at: Xyz(0.0, 0.0, -8.0))],"#);
    player.add_box(Vec3::new(-3.0, 3.6, -20.0), Vec3::new(3.0, 4.0, -11.0));
    player.take_collar();
    player.controls.movement = Vec2::Y;
    player.run_until(20.0, |now| now.player.pos.z < -15.0);
    player.controls.movement = Vec2::ZERO;
    assert_eq!(player.is_on(Side::Left), Some("body"), "it was lost at {}", player.guard().pos);
    player.grip(Side::Left, false);
    player.run(4.0);
    assert_near(player.guard().pos.y, 4.1, 0.15);
}

#[test]
fn a_held_guard_and_a_body_come_along_with_a_teleport() {
    let mut dragging = beside_body("");
    dragging.take_collar();
    for (mut player, held) in [(holding_guard(Side::Left, ""), "neck"), (dragging, "body")] {
        player.teleport_ahead();
        assert_eq!(player.is_on(Side::Left), Some(held));
        assert!(player.guard().pos.distance(player.feet()) < 1.5, "{}", player.guard().pos);
    }
}

#[test]
fn a_return_to_the_checkpoint_leaves_a_held_guard_and_a_body_behind() {
    let mut dragging = beside_body("");
    dragging.take_collar();
    for mut player in [holding_guard(Side::Left, ""), dragging] {
        player.teleport_ahead();
        let left_at = player.guard().pos;
        player.command(GameCommand::ToCheckpoint);
        player.run(0.3);
        assert_eq!(player.is_on(Side::Left), None);
        assert_at(player.guard().pos, left_at, 1.0);
    }
}

#[test]
fn a_held_guard_who_is_walked_into_a_wall_stops_its_holder() {
    let mut player = holding_guard(Side::Left, "");
    player.add_box(Vec3::new(-3.0, 0.0, -3.0), Vec3::new(3.0, 3.0, -1.5));
    player.controls.movement = Vec2::Y;
    player.run(2.0);
    assert!(
        player.guard().pos.distance(player.feet()) > 0.25,
        "{} {}",
        player.guard().pos,
        player.feet()
    );
}

#[test]
fn a_body_rides_a_lift() {
    let lift = r#"mechanisms: [(kind: "lift", spot: (at: Xyz(0.0, -0.11, -1.4)), follows: [On("call")]),
        (kind: "button", spot: (at: Xyz(-0.9, 1.3, 0.2)), name: "call")],"#;
    let mut player = beside_body(lift);
    let lay = player.guard().bones["pelvis"];
    player.hand_to(Side::Left, player.mechanism("button").handles[0] + Vec3::Z * 0.03);
    player.run(5.0);
    assert_at(player.guard().bones["pelvis"], lay + Vec3::Y * 4.0, 0.02);
    assert_near(player.guard().pos.y, 4.1, 0.15);
}
