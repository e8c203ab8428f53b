//! The same world, by keys and a mouse.

use parapet_core::{Controls, PlayerId, courier::CourierIndex};

use super::*;
use crate::flat::keyboard::Keyboard;

/// Overhead, across the way.
const BAR: &str = "(at: Xyz(0.0, 2.3, -0.5), size: Xyz(4.0, 0.05, 0.05)),";

fn at_keys(blocks: &str, fields: &str) -> Keyboard {
    Keyboard::new(floor_with(blocks, fields), Player::HZ)
}

impl Keyboard {
    fn look_at(&mut self, point: Vec3) {
        self.look_along(point - self.now.player.head.pos);
        self.run(0.1);
    }

    fn use_at(&mut self, point: Vec3, seconds: f32) {
        self.look_at(point);
        self.strike(KeyCode::KeyE);
        self.run(seconds);
    }
}

#[test]
fn the_hands_course_is_crossed() {
    let mut keyboard = Keyboard::new(Start::new("gym", None).unwrap(), 60.0);
    keyboard.move_to(Vec3::new(-14.0, 0.0, 6.0));
    keyboard.look_along(Vec3::Z);
    keyboard.keys().press(KeyCode::KeyW);
    keyboard.keys().press(KeyCode::ShiftLeft);
    keyboard.run_until(9.0, |now| now.player.pos.z > 43.5);
    keyboard.keys().release(KeyCode::KeyW);
    keyboard.run(0.3);
    keyboard.use_at(Vec3::new(-14.0, 2.0, 43.9), 0.6);
    keyboard.look_along(Vec3::Z);
    keyboard.keys().press(KeyCode::KeyW);
    keyboard.run(0.2);
    keyboard.strike(KeyCode::KeyH);
    keyboard.run_until(1.0, |now| now.player.pos.y > 2.0);
    assert!(has_event(&mut keyboard, "fling"));
    keyboard.keys().press(KeyCode::Space);
    keyboard.run_until(3.0, |now| now.player.pos.y > 3.99 && now.player.pos.z > 44.3);
    keyboard.keys().release_all();
    keyboard.move_to(Vec3::new(-14.0, 4.0, 46.5));
    keyboard.use_at(Vec3::new(-14.0, 6.0, 47.2), 0.6);
    assert_eq!(keyboard.now.player.mode, Mode::Zip);
    keyboard.run_until(12.0, |now| now.player.pos.z > 83.0);
}

#[test]
fn a_fling_goes_where_the_player_looks_at_any_frame_rate() {
    for hz in [30.0, 60.0, 144.0] {
        for way in [Vec3::NEG_Z, Vec3::X, Vec3::Z] {
            let mut keyboard = Keyboard::new(floor_with(BAR, ""), hz);
            keyboard.command(GameCommand::Give { side: Side::Right, gun: "pistol".into() });
            keyboard.run(0.5);
            keyboard.use_at(Vec3::new(0.0, 2.3, -0.5), 0.8);
            keyboard.look_along(way);
            keyboard.strike(KeyCode::KeyH);
            keyboard.run_until(0.4, |now| now.player.mode != Mode::Climb);
            let velocity = keyboard.now.player.vel;
            assert!(velocity.dot(way) > 5.5, "{hz} Hz, {way}: {velocity}");
            keyboard.run(2.0);
            assert_eq!(keyboard.held_kind(), Some("pistol"));
        }
    }
}

#[test]
fn a_ladder_is_taken_from_close_up_and_a_fling_goes_up_it_unless_that_is_turned_off() {
    for (pitch, fling) in [(0.0, 1.0), (8.0, 1.0), (-32.0, 1.0), (0.0, 0.0)] {
        let mut keyboard = at_keys(WALL, LADDER);
        keyboard.set(|it| it.fling = fling);
        keyboard.move_to(Vec3::NEG_Z * 0.2);
        keyboard.run(0.3);
        let ahead = keyboard.now.player.head.pos + pitched(pitch) * Vec3::NEG_Z;
        keyboard.use_at(ahead, 0.6);
        assert_eq!(keyboard.now.player.mode, Mode::Climb, "{pitch}°");
        keyboard.strike(KeyCode::KeyH);
        keyboard.run(0.5);
        assert_eq!(keyboard.feet().y > 1.5, fling > 0.0, "{pitch}°: {}", keyboard.feet());
        assert_eq!(has_event(&mut keyboard, "refused"), fling == 0.0);
    }
}

#[test]
fn a_hand_takes_what_the_prompt_names_and_not_what_it_happens_to_be_near() {
    let table = "(at: Xyz(1.5, 0.45, 0.0), size: Xyz(0.8, 0.9, 1.0)),";
    let bottle = r#"things: [("bottle", (at: Xyz(1.3, 0.9, 0.0)))],"#;
    for x in [-0.3, -0.15, 0.0] {
        let mut keyboard = at_keys(&format!("{WALL}{table}"), &format!("{LADDER}{bottle}"));
        keyboard.command(GameCommand::Give { side: Side::Right, gun: "rifle".into() });
        keyboard.move_to(Vec3::new(x, 0.0, -0.2));
        keyboard.run(0.6);
        keyboard.use_at(Vec3::new(1.3, 1.02, 0.0), 1.0);
        assert!(keyboard.holds(Side::Left, "bottle") && !has_event(&mut keyboard, "ledge_grip"));
    }
}

#[test]
fn the_strike_key_pushes_off_a_wall_and_a_swing_of_the_mouse_does_not() {
    for hz in [30.0, 60.0, 144.0] {
        let mut keyboard = Keyboard::new(floor_with(WALL, ""), hz);
        keyboard.command(GameCommand::Give { side: Side::Right, gun: "pistol".into() });
        keyboard.move_to(Vec3::NEG_Z * 0.25);
        keyboard.run(0.5);
        keyboard.strike(KeyCode::Space);
        for degrees in [40.0, -80.0, 80.0, -40.0] {
            keyboard.turn(Vec2::X * degrees);
        }
        assert!(!has_event(&mut keyboard, "push_off"));
        keyboard.keys().press(KeyCode::KeyT);
        keyboard.run_until(0.4, |now| now.player.vel.z > 4.0);
        keyboard.run(0.3);
        assert!(keyboard.take("push_off").len() == 1 && !has_event(&mut keyboard, "refused"));
    }
}

#[test]
fn the_strike_key_is_a_blow_at_a_guard_who_stands_against_a_wall() {
    let mut keyboard = at_keys("(at: Xyz(0.0, 2.0, -3.0), size: Xyz(8.0, 4.0, 4.0)),", "");
    keyboard.post_blind(ahead(0.65), FACING);
    keyboard.run(0.3);
    let health = keyboard.guard().health;
    keyboard.strike(KeyCode::KeyT);
    keyboard.run(0.5);
    assert!(keyboard.guard().health < health && !has_event(&mut keyboard, "push_off"));
}

#[test]
fn one_key_climbs_a_ladder_and_every_leg_of_a_crane_and_goes_round_overhangs() {
    let balcony = "(at: Xyz(0.0, 3.85, -0.2), size: Xyz(8.0, 0.3, 0.8)),";
    let on_ladder = |blocks: &str| (at_keys(blocks, LADDER), Vec3::new(0.0, 1.6, -0.47), 4.0);
    let mut climbs = vec![on_ladder(WALL), on_ladder(&format!("{WALL}{balcony}"))];
    for (side, along) in [(-1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (1.0, -1.0)] {
        for turn in [Quat::IDENTITY, yawed(90.0)] {
            let place = |x: f32, y| {
                Vec3::new(-44.0, y, 22.0) + turn * Vec3::new(x * side, 0.0, 0.8 * along)
            };
            let mut at_crane = Keyboard::new(Start::new("gym", None).unwrap(), 60.0);
            at_crane.move_to(place(1.6, 0.8));
            climbs.push((at_crane, place(1.0, 2.4), 23.4));
        }
    }
    for (mut keyboard, hold, top) in climbs {
        keyboard.use_at(hold, 0.6);
        keyboard.keys().press(KeyCode::KeyW);
        let took = keyboard.time_until(top + 5.0, |now| {
            now.player.mode == Mode::Ground && now.player.pos.y > top - 0.01
        });
        assert!(took.is_some(), "from {hold}, it stopped at {}", keyboard.feet());
    }
}

#[test]
fn a_climber_who_has_no_way_past_a_roof_hangs_still_under_it() {
    let roof = "(at: Xyz(0.0, 4.15, 0.0), size: Xyz(40.0, 0.3, 40.0)),";
    let ladders: String = (-4..=4)
        .map(|nth| format!(r#"(part: "ladder", at: Xyz({:.1}, 0.0, -0.6)),"#, nth as f32 * 0.7))
        .collect();
    let mut keyboard = at_keys(&format!("{WALL}{roof}"), &format!("parts: [{ladders}],"));
    keyboard.use_at(Vec3::new(0.0, 1.6, -0.47), 0.6);
    keyboard.keys().press(KeyCode::KeyW);
    keyboard.run(3.0);
    let stopped_at = keyboard.feet();
    keyboard.run(2.0);
    assert_at(keyboard.feet(), stopped_at, 0.001);
    assert!(keyboard.now.player.mode == Mode::Climb && stopped_at.y > 2.0, "{stopped_at}");
}

#[test]
fn one_tap_works_each_kind_of_mechanism_and_another_puts_it_back() {
    let kinds = [
        ("door", "Xyz(-1.3, 0.0, -0.9)"),
        ("sliding_door", "Xyz(0.0, 0.0, -0.8)"),
        ("hatch", "Xyz(0.9, 0.0, -1.4)"),
        ("drawer", "Xyz(0.0, 0.0, -1.2)"),
        ("lever", "Xyz(0.0, 1.3, -0.9)"),
        ("switch", "Xyz(0.0, 1.3, -0.9)"),
        ("wheel", "Xyz(0.0, 1.3, -0.9)"),
        ("button", "Xyz(0.0, 1.3, -0.9)"),
    ];
    for (kind, at) in kinds {
        let mut keyboard =
            at_keys("", &format!(r#"mechanisms: [(kind: "{kind}", spot: (at: {at}))],"#));
        for is_on in [true, false] {
            if kind == "door" && !is_on {
                keyboard.move_to(Vec3::new(-0.25, 0.0, -2.1));
            }
            let handle = keyboard.mechanism(kind).handles[0];
            keyboard.use_at(handle, 3.5);
            assert_eq!(keyboard.mechanism(kind).on, is_on, "{:?}", keyboard.mechanism(kind));
        }
    }
}

#[test]
fn a_key_that_is_kept_down_eases_a_door_open() {
    let mut keyboard = at_keys("", &format!("mechanisms: [{DOOR}],"));
    let handle = keyboard.mechanism("door").handles[0];
    keyboard.look_at(handle);
    keyboard.keys().press(KeyCode::KeyE);
    keyboard.run(1.0);
    keyboard.keys().release(KeyCode::KeyE);
    keyboard.run(2.0);
    assert!(
        (0.05..0.4).contains(&keyboard.mechanism("door").position),
        "{:?}",
        keyboard.now.mechanisms
    );
}

#[test]
fn a_card_is_picked_up_and_shown_to_a_reader() {
    let reader =
        r#"mechanisms: [(kind: "reader", spot: (at: Xyz(0.5, 1.3, -0.9)), key: "keycard")],"#;
    let mut keyboard = at_keys(TABLE, &(on_table("keycard") + reader));
    keyboard.pick_up("keycard");
    keyboard.use_at(Vec3::new(0.5, 1.3, -0.9), 2.0);
    assert!(keyboard.mechanism("reader").on);
    assert!(Side::BOTH.iter().any(|&side| keyboard.holds(side, "keycard")));
}

#[test]
fn a_bottle_is_thrown_and_a_heavy_case_is_carried() {
    let mut keyboard = at_keys(TABLE, &on_table("bottle"));
    keyboard.pick_up("bottle");
    keyboard.strike(KeyCode::KeyH);
    keyboard.run(3.0);
    assert!(vector(&keyboard.take("break_glass")[0]["pos"]).z < -4.0);

    let mut keyboard = at_keys("", r#"things: [("flight_case", (at: Xyz(0.0, 0.0, -0.9)))],"#);
    keyboard.pick_up("flight_case");
    keyboard.keys().press(KeyCode::KeyS);
    keyboard.run(3.0);
    let case = keyboard.thing("flight_case").unwrap().pose.pos;
    assert!(case.z > 3.0 && case.y > 0.4 && keyboard.pace() < 2.0, "{case}");
}

#[test]
fn a_guard_is_choked_and_its_body_dragged_away() {
    let mut keyboard = at_keys("", "");
    keyboard.post("patrol", ahead(0.9), BACK_TURNED);
    let neck = keyboard.guard().bones["neck"];
    keyboard.use_at(neck, 0.8);
    assert_eq!(keyboard.guard().state, Alert::Held);
    keyboard.run(8.0);
    assert_eq!(keyboard.guard().state, Alert::Unconscious);
    let collar = keyboard.guard().bones["neck"];
    let back = keyboard.guard().bones["chest"];
    keyboard.move_to(back.with_y(0.0) + Vec3::Z * 1.4);
    keyboard.use_at(back, 0.8);
    keyboard.keys().press(KeyCode::KeyS);
    keyboard.run(4.0);
    assert!(keyboard.guard().bones["neck"].distance(collar) > 3.0);
}

#[test]
fn one_key_patches_a_terminal() {
    let goal = "Patch(terminals: [(at: Xyz(0.0, 0.0, -1.0))], takes: Seconds(2.0))";
    let mut keyboard = at_keys("", &mission(goal));
    let port = keyboard.now.mission.as_ref().unwrap().consoles[0].pos;
    keyboard.use_at(port, 5.0);
    assert_eq!(keyboard.now.mission.as_ref().unwrap().number, 2);
}

#[test]
fn a_number_key_holsters_a_card_and_draws_it_again_beside_a_gun() {
    let mut keyboard = at_keys(TABLE, &on_table("keycard"));
    keyboard.command(GameCommand::Give { side: Side::Right, gun: "pistol".into() });
    keyboard.run(0.5);
    keyboard.pick_up("keycard");
    for is_held in [false, true] {
        keyboard.strike(KeyCode::Digit2);
        keyboard.run(1.5);
        let from_holster =
            keyboard.thing("keycard").unwrap().pose.pos.distance(keyboard.now.player.holsters[1]);
        assert_eq!((keyboard.holds(Side::Left, "keycard"), from_holster > 0.1), (is_held, is_held));
        assert_eq!(keyboard.held_kind(), Some("pistol"));
    }
}

#[test]
fn a_gun_is_wrenched_from_a_guard_and_fired() {
    let mut keyboard = at_keys("", "");
    keyboard.post_blind(ahead(1.2), FACING);
    keyboard.run(0.3);
    let muzzle = keyboard.guard().muzzle * (Vec3::Z * 0.2);
    keyboard.use_at(muzzle, 2.0);
    assert!(keyboard.guard().disarmed && keyboard.held_kind().is_some());
    keyboard.click();
    assert!(has_event(&mut keyboard, "shot"));
}

/// The partner's right hand is a fist at `hand`.
fn with_partner(own: Vec3, theirs: Vec3, hand: Vec3) -> Keyboard {
    let mut keyboard = at_keys("(at: Xyz(0.0, 1.4, -2.5), size: Xyz(8.0, 2.8, 4.0)),", "");
    keyboard.command(GameCommand::AddCourier(PARTNER));
    keyboard.step();
    keyboard.command(GameCommand::Place(theirs).for_courier(PARTNER));
    keyboard.move_to(own);
    keyboard.run(0.5);
    keyboard.move_partners_hand(hand, 0.0);
    keyboard.move_partners_hand(hand, 1.0);
    keyboard
}

const PARTNER: PlayerId = PlayerId(2);

impl Keyboard {
    fn partner(&mut self) -> parapet::PlayerState {
        self.game.snapshot_of(PARTNER).unwrap().player
    }

    fn move_partners_hand(&mut self, to: Vec3, grip: f32) {
        let to = Pose::at(to).within(self.partner().origin).pos;
        for _ in 0..self.frames_in(1.5) {
            let world = self.game.world_mut();
            let partner = world.resource::<CourierIndex>().entity(PARTNER).unwrap();
            let hand = &mut world.get_mut::<Controls>(partner).unwrap().into_inner().hands.right;
            (hand.pose.pos, hand.grip) = (hand.pose.pos.move_towards(to, 0.015), grip);
            self.step();
        }
    }
}

#[test]
fn a_partners_hand_is_taken_from_below_and_from_above() {
    let (foot, top) = (Vec3::ZERO, Vec3::new(0.0, 2.8, -0.75));
    let hand = Vec3::new(0.0, 2.3, -0.1);
    let mut below = with_partner(foot, top, hand.with_y(3.2));
    below.move_partners_hand(hand, 1.0);
    below.use_at(hand, 1.0);
    below.move_partners_hand(hand.with_y(3.6), 1.0);
    below.run(2.0);
    assert_near(below.feet().y, 2.8, 0.01);

    let mut above = with_partner(top, foot, hand);
    above.turn(Vec2::X * 180.0);
    above.use_at(hand, 4.0);
    assert_near(above.partner().pos.y, 2.8, 0.01);
}

#[test]
fn a_heavy_case_is_lifted_whichever_way_up_it_lies() {
    for (height, turn) in [
        (0.44, "roll: Degrees(180.0)"),
        (0.42, "roll: Degrees(90.0)"),
        (0.27, "pitch: Degrees(90.0)"),
    ] {
        let mut keyboard = at_keys(
            "",
            &format!(r#"things: [("flight_case", (at: Xyz(0.0, {height}, -1.0), {turn}))],"#),
        );
        keyboard.pick_up("flight_case");
        assert!(Side::BOTH.iter().all(|&side| keyboard.holds(side, "flight_case")), "{turn}");
    }
}

#[test]
fn a_door_opens_to_a_look_at_its_middle_with_a_gun_in_one_hand_and_anything_in_the_other() {
    for kind in ["keycard", "bucket"] {
        let fields =
            format!(r#"mechanisms: [{DOOR}], things: [("{kind}", (at: Xyz(1.0, 0.0, -0.3)))],"#);
        let mut keyboard = at_keys("", &fields);
        keyboard.command(GameCommand::Give { side: Side::Right, gun: "pistol".into() });
        keyboard.run(0.5);
        keyboard.pick_up(kind);
        keyboard.use_at(Vec3::new(-0.1, 1.6, -0.8), 3.5);
        assert!(keyboard.mechanism("door").on, "{kind} {:?}", keyboard.mechanism("door"));
        assert!(keyboard.now.items.iter().all(|it| it.pose.pos.y > 0.5), "something was dropped");
    }
}
