//! Holds follow from shape, and the body follows the hand.

use super::*;

/// A level bar across the way, 0.3 m ahead.
fn bar(height: f32) -> String {
    format!(
        "fittings: [(at: Xyz(0.0, {height:?}, -0.3), size: Xyz(0.04, 0.04, 6.0), yaw: Degrees(90.0), shape: Pipe)],"
    )
}

fn hanging_from_bar(side: Side) -> Player {
    let mut player = among("", &bar(2.0));
    player.close_on(side, Vec3::new(0.0, 2.0, -0.3));
    player.shift_hand(side, Vec3::NEG_Y * 0.3, 0.4);
    player.run(0.2);
    player
}

fn on_zip_line(change: impl FnOnce(&mut parapet_core::Settings)) -> Player {
    let mut player = among("", "zip_lines: [(Xyz(0.0, 22.0, 1.0), Xyz(0.0, 10.0, -80.0))],");
    player.add_box(Vec3::new(-1.0, 0.0, -0.3), Vec3::new(1.0, 19.9, 1.0));
    player.set(change);
    player.move_to(Vec3::Y * 19.9);
    player.run(0.5);
    player.close_on(Side::Right, Vec3::new(0.0, 21.83, -0.15));
    player
}

#[test]
fn either_hand_holds_whatever_it_would_fit_with_fingers_to_suit() {
    let pipe = |width: f32, turn: &str| {
        format!(
            "fittings: [(at: Xyz(0.0, 1.8, -0.5), size: Xyz({width}, {width}, 3.0), {turn} shape: Pipe)],"
        )
    };
    let (level, slanted) = ("yaw: Degrees(90.0),", "yaw: Degrees(90.0), pitch: Degrees(40.0),");
    let shapes = [
        (
            "(at: Xyz(0.0, 0.9, -1.45), size: Xyz(2.0, 1.8, 2.0)),",
            String::new(),
            "ledge",
            FingerPose::Ledge,
        ),
        (
            "(at: Xyz(0.1, 2.0, -0.55), size: Xyz(0.2, 4.0, 0.2)),",
            String::new(),
            "edge",
            FingerPose::Ledge,
        ),
        ("", pipe(0.04, level), "bar", FingerPose::Wrap40),
        ("", pipe(0.07, slanted), "bar", FingerPose::Wrap70),
        ("", pipe(0.12, "pitch: Degrees(90.0),"), "bar", FingerPose::Wrap120),
        (WALL, LADDER.into(), "bar", FingerPose::Wrap40),
    ];
    for ((blocks, fields, kind, fingers), side) in
        shapes.iter().flat_map(|it| Side::BOTH.map(|side| (it, side)))
    {
        let mut player = among(blocks, fields);
        player.hand_to(side, Vec3::new(0.0, 1.82, -0.4));
        assert_eq!(player.would_take(side), Some(*kind), "{blocks}{fields}");
        player.grip(side, true);
        player.shift_hand(side, Vec3::NEG_Y * 0.3, 0.4);
        // The beam's left corner has a left hand flat on its side.
        let fingers =
            if (*kind, side) == ("edge", Side::Left) { FingerPose::Wrap250 } else { *fingers };
        assert_eq!((player.now.player.mode, player.now.hand(side).fingers), (Mode::Climb, fingers));
        assert_near(player.feet().y, 0.3, 0.01);
    }
}

#[test]
fn a_bare_wall_or_the_seam_between_two_blocks_is_no_hold() {
    let stacked = "(at: Xyz(0.0, 0.9, -2.6), size: Xyz(8.0, 1.8, 4.0)), (at: Xyz(0.0, 2.8, -2.6), size: Xyz(8.0, 2.0, 4.0)),";
    for blocks in [WALL, stacked] {
        let mut player = among(blocks, "");
        player.close_on(Side::Right, Vec3::new(0.0, 1.8, -0.55));
        assert_eq!(player.is_on(Side::Right), None);
    }
}

#[test]
fn a_hand_is_drawn_with_its_wrist_toward_the_player_however_it_came_to_a_rung_or_a_post() {
    let post = "(at: Xyz(0.0, 2.0, -0.55), size: Xyz(0.2, 4.0, 0.2)),";
    for side in Side::BOTH {
        let outside = Pose::at(Vec3::new(0.13, 1.6, -0.42)).for_side(side).pos;
        for (blocks, fields, to_wrist) in [(WALL, LADDER, Vec3::NEG_Y), (post, "", Vec3::Z)] {
            let mut player = among(blocks, fields);
            player.controls.hands[side].pose.rot = pitched(45.0);
            player.close_on(side, outside);
            assert!((player.now.hand(side).pose.rot * Vec3::Y).dot(to_wrist) > 0.7, "{blocks}");
        }
    }
}

#[test]
fn nothing_touches_a_levels_own_trim() {
    let mut player = among("", &bar(1.6).replace("fittings", "trim"));
    player.close_on(Side::Right, Vec3::new(0.0, 1.6, -0.3));
    assert_eq!(player.is_on(Side::Right), None);
    player.walk_to(ahead(2.0));
}

#[test]
fn a_held_hold_stays_within_a_millimetre_of_the_hand_as_it_is_drawn_and_as_it_is() {
    for hz in [45.0, 72.0, 90.0, 144.0] {
        let mut player = Player::from_start(floor_with("", &bar(2.0)), hz);
        player.run(0.3);
        player.close_on(Side::Right, Vec3::new(0.0, 2.0, -0.3));
        let (drawn, real) = (player.now.player.right.pose.pos, player.real_hand(Side::Right));
        player.shift_hand(Side::Right, Vec3::NEG_Y * 0.25, 0.3);
        let middle = player.controls.hands.right.pose.pos;
        for frame in 0..player.frames_in(3.0) {
            let turns = Vec3::new(3.0, 5.0, 7.0) * frame as f32 * player.dt();
            player.controls.hands.right.pose.pos = middle + turns.map(|it| it.cos() - 1.0) * 0.15;
            player.step();
            assert_at(player.now.player.right.pose.pos, drawn, 1e-3);
            assert_at(player.real_hand(Side::Right), real, 1e-3);
        }
    }
}

#[test]
fn hand_over_hand_along_a_bar_and_a_shot_while_hanging() {
    let mut player = hanging_from_bar(Side::Left);
    for side in [Side::Right, Side::Left, Side::Right, Side::Left] {
        player.close_on(side, Vec3::new(player.feet().x + 0.4, 2.0, -0.3));
        player.grip(side.other(), false);
        player.shift_hand(side, Vec3::NEG_X * 0.4, 0.4);
    }
    assert_at(player.feet(), Vec3::new(1.6, 0.3, 0.0), 0.02);
    player.hand_to(Side::Right, player.feet() + Vec3::new(0.2, 1.2, -0.4));
    player.controls.hands.right.grip = 1.0;
    player.command(GameCommand::Give { side: Side::Right, gun: "pistol".into() });
    player.run(0.3);
    player.controls.hands.right.trigger = 1.0;
    player.run(0.3);
    assert!(has_event(&mut player, "shot"));
    assert_at(player.feet(), Vec3::new(1.6, 0.3, 0.0), 0.02);
}

#[test]
fn a_hard_pull_flings_a_gentle_one_does_not_and_the_setting_takes_the_boost_away() {
    let peak = |speed: f32, fling: f32| {
        let mut player = among("", &bar(2.0));
        player.set(|it| it.fling = fling);
        player.close_on(Side::Left, Vec3::new(0.0, 2.0, -0.3));
        player.shift_hand(Side::Left, Vec3::NEG_Y * 0.5, 0.5 / speed);
        player.controls.hands.left.grip = 0.0;
        player.step();
        player.run_to_landing()
    };
    let [gentle, hard, unaided] = [peak(0.5, 1.0), peak(3.0, 1.0), peak(3.0, 0.0)];
    assert!(
        gentle < 0.55 && hard > 1.6 && (0.7..1.1).contains(&unaided),
        "{gentle} {hard} {unaided}"
    );
}

#[test]
fn a_fling_feeds_a_glide() {
    let speed = |pull: f32| {
        let mut player = among("", &bar(52.0));
        player.add_box(Vec3::new(-1.0, 49.0, -0.1), Vec3::new(1.0, 50.0, 1.0));
        player.move_to(Vec3::Y * 50.0);
        player.run(0.3);
        player.close_on(Side::Right, Vec3::new(0.0, 52.0, -0.3));
        player.shift_hand(Side::Right, Vec3::new(0.0, -0.2, 0.6), 0.63 / pull);
        player.grip(Side::Right, false);
        player.hold(Action::Glide);
        player.run(0.3);
        assert_eq!(player.now.player.mode, Mode::Glide);
        player.pace()
    };
    assert!(speed(3.5) > speed(0.5) + 3.0);
}

#[test]
fn a_bar_that_is_caught_at_speed_is_swung_from_unless_the_player_would_rather_not() {
    let carried = |swing: bool| {
        let mut player = among("", &bar(5.0));
        player.set(|it| it.swing = swing);
        player.hand_to(Side::Right, Vec3::new(0.1, 2.0, -0.2));
        player.launch(Vec3::new(0.0, 3.0, 0.5), Vec3::new(0.0, 0.5, -5.0));
        player.run_until(0.5, |now| now.player.grips.right.reach.is_some());
        player.controls.hands.right.grip = 1.0;
        player.step();
        let (caught, swinging) = (player.feet(), player.snapshots_for(6.0));
        assert_eq!((player.now.player.mode, player.pace() < 0.05), (Mode::Climb, true));
        largest(swinging.iter().map(|now| caught.z - now.player.pos.z))
    };
    assert!(carried(true) > 0.3 && carried(false) < 0.02);
}

#[test]
fn a_shove_at_a_wall_pushes_the_body_off_it() {
    let mut player = among(WALL, "");
    player.close_on(Side::Left, Vec3::new(0.0, 1.4, -0.2));
    player.shift_hand(Side::Left, Vec3::NEG_Z * 0.42, 0.15);
    assert!(player.now.player.vel.z > 1.5, "{}", player.now.player.vel);
}

#[test]
fn a_zip_line_is_no_faster_than_its_setting_and_leaves_the_rider_their_speed() {
    for most in [5.0, 12.0] {
        let mut player = on_zip_line(|it| it.zip_speed = most);
        let mut fastest = 0.0_f32;
        assert_eq!(player.now.player.mode, Mode::Zip);
        player.run_until(30.0, |now| {
            fastest = fastest.max(now.player.vel.length());
            now.player.mode != Mode::Zip
        });
        assert_near(fastest, most, 0.3);
        assert_near(player.pace(), most, 0.4);
        assert_near(player.feet().z, -79.5, 0.6);
    }
}

#[test]
fn with_one_hand_or_seated_or_by_toggled_grip_the_stick_climbs_a_ladder_to_its_top() {
    for (way, mut player) in in_each_way(WALL, LADDER) {
        player.close_on(Side::Left, Vec3::new(0.0, 1.6, -0.45));
        let is_toggled = player.settings().toggle_grip;
        player.grip(Side::Left, !is_toggled);
        player.controls.movement = Vec2::Y;
        let top = player
            .time_until(6.0, |now| now.player.mode == Mode::Ground && now.player.pos.y > 3.99);
        assert!(top.is_some(), "{way} ended at {}", player.feet());
    }
}

#[test]
fn a_player_who_teleports_goes_up_a_ladder_and_down_a_line_only_by_blinks() {
    let mut climber = among(WALL, LADDER);
    climber.set(|it| it.teleport = true);
    climber.close_on(Side::Left, Vec3::new(0.0, 1.6, -0.45));
    climber.controls.movement = Vec2::Y;
    for (mut player, least) in [(climber, 1.7), (on_zip_line(|it| it.teleport = true), 20.0)] {
        let (from, mut frames) = (player.feet(), player.snapshots_for(8.0));
        frames.retain(|now| matches!(now.player.mode, Mode::Climb | Mode::Zip));
        for pair in
            frames.windows(2).filter(|it| it[0].player.pos.distance(it[1].player.pos) > 2e-3)
        {
            assert!(pair[1].player.fade > 0.5, "it moved in sight at {}", pair[1].player.pos);
        }
        assert!(frames.last().unwrap().player.pos.distance(from) > least);
    }
}

#[test]
fn a_player_who_teleports_gets_onto_a_roof_and_over_a_wall_only_by_blinks() {
    let low_wall = "(at: Xyz(0.0, 0.45, -0.65), size: Xyz(8.0, 0.9, 0.3)),";
    for (blocks, fields, hold, height) in [
        (WALL, LADDER, Vec3::new(0.0, 1.6, -0.45), 4.0),
        (low_wall, "", Vec3::new(0.0, 0.92, -0.48), 0.0),
    ] {
        let mut player = among(blocks, fields);
        player.set(|it| it.teleport = true);
        player.close_on(Side::Left, hold);
        player.controls.movement = Vec2::Y;
        let mut earlier = player.feet();
        player.run_until(8.0, |now| {
            let moved = std::mem::replace(&mut earlier, now.player.pos).distance(now.player.pos);
            assert!(moved < 2e-3 || now.player.fade > 0.5, "it moved in sight at {earlier}");
            earlier.z < -0.7
        });
        player.controls.movement = Vec2::ZERO;
        player.run(1.0);
        assert_near(player.feet().y, height, 0.01);
    }
}

#[test]
fn the_stick_goes_onto_a_ledge_that_is_held_at_arms_length_or_from_under_it() {
    for teleport in [false, true] {
        for feet in [Vec3::new(0.0, 3.72, 0.4), Vec3::new(0.0, 3.72, 0.1), Vec3::new(0.0, 3.8, 0.0)]
        {
            let mut player = among("(at: Xyz(0.0, 5.8, -2.0), size: Xyz(6.0, 0.4, 4.0)),", "");
            player.add_box(Vec3::new(-1.0, 3.0, -1.0), Vec3::new(1.0, feet.y - 0.3, 1.0));
            player.set(|it| it.teleport = teleport);
            player.move_to(feet - Vec3::Y * 0.3);
            player.run(0.3);
            player.close_on(Side::Right, Vec3::new(0.0, 5.97, 0.04));
            player.shift_hand(Side::Right, Vec3::NEG_Y * 0.3, 0.4);
            assert_at(player.feet(), feet, 0.02);
            player.controls.movement = Vec2::Y;
            player.run_until(4.0, |now| now.player.pos.y > 5.99 && now.player.mode == Mode::Ground);
        }
    }
}

#[test]
fn the_stick_goes_from_a_ladder_round_a_balcony_and_onto_it() {
    let ladder =
        r#"parts: [(part: "ladder", at: Xyz(0.0, 0.0, -0.6), size: Xyz(0.56, 9.0, 0.3))],"#;
    for (depth, teleport) in [(0.6, false), (0.6, true), (0.9, false), (0.9, true)] {
        let wall = "(at: Xyz(0.0, 4.5, -2.6), size: Xyz(20.0, 9.0, 4.0)),";
        let balcony = format!("(at: Xyz(0.0, 5.8, -0.6), size: Xyz(3.0, 0.4, {:?})),", 2.0 * depth);
        let mut player = among(&format!("{wall}{balcony}"), ladder);
        player.set(|it| it.teleport = teleport);
        player.close_on(Side::Right, Vec3::new(0.0, 1.88, -0.47));
        player.controls.movement = Vec2::Y;
        let took = player.time_until(12.0, |now| now.player.pos.y > 5.99);
        assert!(took.is_some(), "under {depth} m, it stopped at {}", player.feet());
    }
}

#[test]
fn the_stick_does_not_wander_for_ever_under_a_scaffolds_deck() {
    let stack = [0.0, 3.0].map(|y| format!(r#"(part: "scaffold", at: Xyz(0.0, {y:?}, 0.0)),"#));
    let mut player = among("", &format!("parts: [{}],", stack.concat()));
    player.shift_room(Pose::turned(yawed(270.0)));
    player.move_to(Vec3::X * 0.45);
    player.run(0.3);
    player.close_on(Side::Left, Vec3::new(0.88, 1.7, 0.0));
    player.controls.movement = Vec2::Y;
    player.run(6.0);
    let stopped_at = player.feet();
    assert!(player.snapshots_for(1.0).iter().all(|it| it.player.pos.distance(stopped_at) < 0.01));
}
