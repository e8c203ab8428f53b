//! Doors, levers and lifts, and the wires between them.

use super::*;

fn with(mechanisms: &str, fields: &str) -> Player {
    among("", &format!("mechanisms: [{mechanisms}], {fields}"))
}

/// At chest height, 0.6 m ahead.
fn control(kind: &str, more: &str) -> String {
    format!(r#"(kind: "{kind}", spot: (at: Xyz(0.0, 1.3, -0.6)), name: "control", {more}),"#)
}

fn far_door(wiring: &str) -> String {
    format!(r#"(kind: "sliding_door", spot: (at: Xyz(0.0, 0.0, -4.0)), {wiring}),"#)
}

impl Player {
    pub fn take_handle(&mut self, side: Side, kind: &str) {
        self.close_on(side, self.mechanism(kind).handles[0]);
        assert_eq!(self.is_on(side), Some("handle"), "{kind}");
    }

    /// Takes its first handle through points that are measured from where that was.
    fn work(&mut self, side: Side, kind: &str, path: &[Vec3]) {
        let from = self.mechanism(kind).handles[0];
        self.take_handle(side, kind);
        for &point in path {
            self.shift_hand(side, from + point - self.real_hand(side), 0.45);
        }
        self.run(0.3);
        self.grip(side, false);
        self.run(0.5);
    }

    pub fn pull_lever(&mut self) {
        self.work(Side::Right, "lever", &[Vec3::new(0.0, -0.25, 0.15), Vec3::NEG_Y * 0.55]);
    }

    fn press(&mut self, nth: usize) {
        let button = self.now.mechanisms[nth].handles[0];
        self.hand_to(Side::Left, button + Vec3::Z * 0.03);
        self.shift_hand(Side::Left, Vec3::Z * 0.25, 0.2);
    }
}

#[test]
fn each_kind_is_moved_by_either_hand_through_the_noise() {
    let wheel: Vec<_> =
        (1..=9).map(|nth| rolled(45.0 * nth as f32) * Vec3::Y * 0.2 - Vec3::Y * 0.2).collect();
    let kinds = [
        (
            "door",
            "Xyz(-0.9, 0.0, -0.5)",
            vec![Vec3::new(-0.3, 0.0, -0.75), Vec3::new(-1.1, 0.0, -1.1)],
        ),
        ("sliding_door", "Xyz(0.0, 0.0, -0.5)", vec![Vec3::X * 0.8, Vec3::X * 1.6, Vec3::X * 2.3]),
        (
            "hatch",
            "Xyz(0.0, 0.0, -1.6)",
            vec![Vec3::new(0.0, 0.7, -0.3), Vec3::new(0.0, 1.0, -1.2)],
        ),
        ("drawer", "Xyz(0.0, 0.0, -1.0)", vec![Vec3::Z * 0.4]),
        ("lever", "Xyz(0.0, 1.3, -0.6)", vec![Vec3::new(0.0, -0.25, 0.15), Vec3::NEG_Y * 0.55]),
        ("switch", "Xyz(0.0, 1.3, -0.6)", vec![Vec3::NEG_Y * 0.15]),
        ("wheel", "Xyz(0.0, 1.3, -0.6)", wheel),
    ];
    for ((kind, at, path), (side, seed)) in
        kinds.iter().flat_map(|it| [(it, (Side::Left, 0)), (it, (Side::Right, 1))])
    {
        let mut player =
            with(&format!(r#"(kind: "{kind}", spot: (at: {at})),"#), "").with_noise(seed);
        player.work(side, kind, path);
        assert!(player.mechanism(kind).on, "{:?}", player.mechanism(kind));
    }
}

#[test]
fn a_door_is_eased_open_unheard_with_the_hand_on_its_handle_and_stays_ajar() {
    let mut player = with(DOOR, "");
    player.take_handle(Side::Right, "door");
    player.shift_hand(Side::Right, Vec3::NEG_Z * 0.2, 1.0);
    player.run(0.3);
    assert_at(player.now.player.right.pose.pos, player.mechanism("door").handles[0], 1e-3);
    player.grip(Side::Right, false);
    player.run(2.0);
    assert_near(player.mechanism("door").position, 0.115, 0.03);
    assert!(!has_event(&mut player, "noise"));
}

#[test]
fn a_shut_door_hides_a_player_from_a_guard() {
    let mut player = with(DOOR, "");
    player.post("patrol", ahead(5.0), FACING);
    player.run(3.0);
    assert_eq!(player.guard().suspicion, 0.0);
    player.work(Side::Right, "door", &[Vec3::new(-0.3, 0.0, -0.75), Vec3::new(-1.0, 0.0, -1.1)]);
    player.run_until(3.0, is_roused);
}

#[test]
fn a_sprint_barges_a_door_loudly_a_walk_pushes_it_and_a_lock_stops_both() {
    for (needs, is_sprinting) in [("", true), ("", false), (r#"On("control")"#, true)] {
        let door =
            format!(r#"(kind: "door", spot: (at: Xyz(-0.6, 0.0, -8.0)), needs: [{needs}]),"#);
        let mut player = with(&(door + &control("reader", "")), "");
        player.controls.movement = Vec2::Y * 0.7;
        if is_sprinting {
            player.sprint();
        }
        player.run(9.0);
        assert_eq!(player.feet().z < -10.0, needs.is_empty(), "{}", player.feet());
        assert_eq!(has_event(&mut player, "door_barge"), needs.is_empty() && is_sprinting);
    }
}

#[test]
fn a_card_from_a_drawer_opens_a_lock_and_an_empty_hand_does_not() {
    let drawer = r#"(kind: "drawer", spot: (at: Xyz(0.5, 0.0, -0.9))),"#.to_owned();
    let mechanisms =
        drawer + &control("reader", r#"key: "keycard""#) + &far_door(r#"needs: [On("control")]"#);
    let mut player = with(&mechanisms, r#"things: [("keycard", (at: Xyz(0.5, 0.6, -0.8)))],"#);
    let reader = player.mechanism("reader").handles[0] + Vec3::Z * 0.08;
    player.hand_to(Side::Right, reader);
    player.run(0.5);
    assert!(player.mechanism("sliding_door").locked);
    player.close_on(Side::Right, Vec3::new(0.5, 0.8, -0.8));
    assert!(!player.holds(Side::Right, "keycard"), "it was taken through the cabinet");

    player.hand_to(Side::Right, Vec3::new(0.5, 0.8, -0.4));
    player.work(Side::Right, "drawer", &[Vec3::Z * 0.4]);
    let card = player.thing("keycard").unwrap().pose.pos;
    assert_at(card, Vec3::new(0.5, 0.6, -0.44), 0.01);
    player.hand_to(Side::Right, card + Vec3::Y * 0.3);
    player.close_on(Side::Right, card + Vec3::Y * 0.06);
    player.hand_to(Side::Right, card + Vec3::Y * 0.4);
    player.hand_to(Side::Right, reader);
    player.run(0.2);
    assert!(!player.mechanism("sliding_door").locked);

    player.hand_to(Side::Right, card + Vec3::Y * 0.4);
    player.hand_to(Side::Right, card + Vec3::new(0.0, 0.09, 0.05));
    player.grip(Side::Right, false);
    player.hand_to(Side::Right, Vec3::new(0.5, 0.9, -0.1));
    player.run(3.0);
    player.work(Side::Right, "drawer", &[Vec3::NEG_Z * 0.4]);
    player.run(6.0);
    assert_at(player.thing("keycard").unwrap().pose.pos, Vec3::new(0.5, 0.6, -0.85), 0.2);
}

#[test]
fn a_lever_drives_a_door_and_meets_a_goal_which_unlocks_another() {
    let hatch = r#"(kind: "hatch", spot: (at: Xyz(5.0, 0.0, 0.0)), needs: [Objective(1)]),"#;
    let mechanisms = control("lever", "") + &far_door(r#"follows: [On("control")]"#) + hatch;
    let mut player = with(&mechanisms, &mission(r#"Operate(["control"])"#));
    assert!(player.mechanism("hatch").locked);
    player.pull_lever();
    player.run(1.0);
    assert_eq!(player.mechanism("sliding_door").position, 1.0);
    assert_eq!(
        (player.now.mission.as_ref().unwrap().number, player.mechanism("hatch").locked),
        (2, false)
    );
}

#[test]
fn a_lift_takes_a_player_and_a_thing_up_and_down_and_never_comes_down_on_anyone() {
    let lift = r#"(kind: "lift", spot: (at: Xyz(0.0, 0.0, 0.0)), name: "lift", travel: Metres(6.0), follows: [On("control")]),"#;
    let mechanisms = control("button", r#"rides: "lift""#) + lift;
    let mut player = with(&mechanisms, r#"things: [("cone", (at: Xyz(0.7, 0.12, 0.7)))],"#);
    player.move_to(Vec3::Y * 0.12);
    for height in [6.12, 0.12, 6.12] {
        player.press(0);
        assert!(player.snapshots_for(6.0).iter().all(|now| now.player.mode == Mode::Ground));
        assert_at(player.feet(), Vec3::Y * height, 0.02);
        assert_near(player.thing("cone").unwrap().pose.pos.y, height, 0.01);
    }
    player.press(0);
    player.move_to(Vec3::ZERO);
    player.run(7.0);
    assert_at(player.feet(), Vec3::ZERO, 0.01);
    assert!(player.mechanism("lift").position * 6.0 > 1.5);
}

#[test]
fn a_guard_opens_a_door_on_its_round_and_it_shuts_behind() {
    let guard = r#"guards: [(kind: "patrol", post: (at: Xyz(0.0, 0.0, -105.0)), route: [Xyz(0.0, 0.0, -125.0)])],"#;
    let mut player = with(r#"(kind: "door", spot: (at: Xyz(-0.6, 0.0, -110.0))),"#, guard);
    player.run_until(20.0, |now| now.guards[0].pos.z < -109.7);
    assert!(player.mechanism("door").position > 0.7);
    player.run_until(8.0, |now| now.mechanisms[0].position == 0.0);
}

#[test]
fn a_terminal_wants_the_cable_in_each_port_in_turn_from_either_wrist_or_with_one_hand() {
    for (side, has_other) in [(Side::Left, true), (Side::Right, true), (Side::Left, false)] {
        let goal = "Patch(terminals: [(at: Xyz(0.0, 0.0, -0.8))], takes: Seconds(2.0))";
        let mut player = among("", &mission(goal));
        player.controls.hands[side.other()].tracked = has_other;
        let port =
            |player: &Player| player.now.mission.as_ref().unwrap().consoles[0].pos + Vec3::Z * 0.06;
        player.hand_to(side, port(&player));
        player.run(3.0);
        assert_eq!(player.now.mission.as_ref().unwrap().consoles[0].progress, 0.0);
        let wrist = player.now.hand(side.other()).pose * (Vec3::Y * 0.09);
        player.close_on(side, if has_other { wrist } else { port(&player) });
        assert_eq!(player.is_on(side), Some("cable"));
        for _ in 0..4 {
            assert_eq!(player.now.mission.as_ref().unwrap().number, 1);
            player.hand_to(side, port(&player));
            player.run(1.0);
        }
        assert_eq!(player.now.mission.as_ref().unwrap().number, 2);
    }
}
