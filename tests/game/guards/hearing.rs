//! What a guard with no sight makes of what it hears.

use super::{indoors::*, prelude::*};

const POST: Vec3 = Vec3::new(3.0, 0.0, -5.0);

#[track_caller]
fn assert_turns_to_player(player: &mut Player) {
    player.controls.movement = Vec2::ZERO;
    player.run(1.5);
    let (guard, feet) = (player.guard(), player.feet());
    assert_ne!(guard.state, Alert::Calm);
    assert!(looks_off(guard, feet) < 15.0, "{guard:#?}");
    assert_at(horizontal(guard.focus.unwrap()), horizontal(feet), 1.5);
}

#[test]
fn a_blind_guard_turns_to_a_shot() {
    let mut shooter = Shooter::new("pistol");
    shooter.post_blind(POST * 4.0, BACK_TURNED);
    shooter.pull_trigger();
    assert_turns_to_player(&mut shooter);
    assert_eq!(shooter.guard().state, Alert::Searching);
}

#[test]
fn a_blind_guard_turns_to_a_jump() {
    let mut player = Player::new();
    player.post_blind(POST, BACK_TURNED);
    player.tap(Action::Jump);
    assert_turns_to_player(&mut player);
}

#[test]
fn a_blind_guard_turns_to_a_sprint_from_where_it_would_not_hear_a_walk() {
    let pass = |sprints: bool| {
        let mut player = Player::new();
        player.post_blind(Vec3::new(8.0, 0.0, -8.0), -90.0);
        player.controls.held.extend(sprints.then_some(Action::Sprint));
        player.walk_to(ahead(10.0));
        player
    };
    assert_turns_to_player(&mut pass(true));
    assert_eq!(pass(false).guard().suspicion, 0.0);
}

#[test]
fn a_blind_guard_never_hears_a_crouch_walk_by_button_or_by_knees() {
    let is_heard = |crouch: fn(&mut Player)| {
        let mut player = Player::new();
        player.post_blind(Vec3::new(0.8, 0.0, -3.0), BACK_TURNED);
        crouch(&mut player);
        player.run(0.5);
        player.controls.movement = Vec2::Y;
        let is_heard =
            player.snapshots_for(8.0).iter().any(|now| is_roused(now) || has("noise")(now));
        assert!(player.feet().z < -5.0);
        is_heard
    };
    assert!(is_heard(|_| {}));
    assert!(!is_heard(|player| player.hold(Action::Crouch)));
    assert!(!is_heard(|player| player.controls.head.pos.y = 1.1));
}

fn hears_shot(gun: &str, metres: f32, has_wall: bool) -> bool {
    let mut shooter = Shooter::new(gun);
    if has_wall {
        shooter.add_box(Vec3::new(-50.0, 0.0, -3.15), Vec3::new(50.0, 50.0, -2.85));
    }
    shooter.post_blind(ahead(metres), BACK_TURNED);
    shooter.shoot(|_| Vec3::new(0.0, 100.0, -20.0));
    shooter.time_until(0.5, is_roused).is_some()
}

#[test]
fn a_suppressed_gun_is_heard_only_close_by() {
    assert!(hears_shot("pistol", 15.0, false));
    assert!(!hears_shot("smg", 15.0, false));
    assert!(hears_shot("smg", 6.0, false));
}

#[test]
fn a_wall_muffles_a_noise_and_does_not_stop_it() {
    assert!(hears_shot("pistol", 30.0, false));
    assert!(!hears_shot("pistol", 30.0, true));
    assert!(hears_shot("pistol", 10.0, true));
}

impl Shooter {
    /// Posts a blind guard there, and fires.
    fn is_heard_at(&mut self, post: Vec3) -> bool {
        self.post_blind(post, BACK_TURNED);
        self.pull_trigger();
        let is_its = |it: &GuardState| it.pos.distance(post) < 0.5 && it.state != Alert::Calm;
        self.time_until(1.6, |now| now.guards.iter().any(is_its)).is_some()
    }
}

#[test]
fn a_noise_goes_round_a_corner_as_far_as_its_range_lasts() {
    // The ways round are 27 m and 55 m long, and the pistol carries 45 m.
    for (corner, is_heard) in [(8.0, true), (25.0, false)] {
        let mut shooter = Shooter::new("pistol");
        shooter.add_box(Vec3::new(-80.0, 0.0, 10.0), Vec3::new(corner, 80.0, 10.3));
        assert_eq!(shooter.is_heard_at(Vec3::Z * 20.0), is_heard);
        if is_heard {
            assert_at(shooter.guard().focus.unwrap(), shooter.feet(), 2.0);
        }
    }
}

/// Behind the room, 17 m from the player and about 30 m by the doorway.
const BEHIND_ROOM: Vec3 = Vec3::new(0.0, 0.0, -17.0);

#[test]
fn a_noise_goes_through_a_door_while_it_is_open_and_not_while_it_is_shut() {
    let mut shooter = in_room("pistol", "", DOOR);
    assert!(!shooter.is_heard_at(BEHIND_ROOM));
    shooter.press_button();
    assert!(shooter.is_heard_at(BEHIND_ROOM + Vec3::X * 2.0));
}

#[test]
fn a_shut_door_passes_more_than_a_wall_and_less_than_a_pane_and_stops_most() {
    let is_heard = |blocks, fields, way: Vec3, share: f32| {
        in_room("rifle", blocks, fields).is_heard_at(horizontal(way).normalize() * share * 60.0)
    };
    assert!(!is_heard("", DOOR, -DOORWAY, 0.27));
    assert!(is_heard("", DOOR, DOORWAY, 0.27));
    assert!(!is_heard("", DOOR, DOORWAY, 0.35));
    assert!(is_heard(PANE, "", DOORWAY, 0.45));
    assert!(!is_heard(PANE, "", DOORWAY, 0.55));
}

#[test]
fn a_block_added_in_play_stops_up_a_doorway() {
    for is_stopped in [false, true] {
        let mut shooter = in_room("pistol", "", "");
        // Too far by the doorway, though the search for it goes through there.
        assert!(!shooter.is_heard_at(Vec3::new(-25.0, 0.0, -25.0)));
        if is_stopped {
            let corner = Vec3::new(0.15, 1.4, 0.7);
            shooter.add_box(DOORWAY - corner, DOORWAY + corner);
        }
        assert_eq!(shooter.is_heard_at(BEHIND_ROOM), !is_stopped);
    }
}

#[test]
fn in_the_tower_a_shot_goes_up_the_light_well_and_not_into_a_shut_office() {
    let mut shooter = in_tower("pistol", Vec3::new(14.0, 12.0, 0.0));
    let (security_office, garden) = (Vec3::new(-11.0, 12.0, 0.0), Vec3::new(10.0, 16.0, 15.0));
    assert!(!shooter.is_heard_at(security_office));
    assert!(shooter.is_heard_at(garden));
}

#[test]
fn a_thrown_magazine_draws_a_guard_away_from_its_post_and_from_the_thrower() {
    let post = Vec3::new(0.0, 0.0, -9.0);
    let mut shooter = Shooter::new("pistol");
    shooter.post("patrol", post, BACK_TURNED);
    let (magazine, hand) = (shooter.draw_magazine(), shooter.off);
    shooter.move_hand_to(hand, Vec3::new(-0.3, 1.4, 0.0));
    let stride = Vec3::new(-6.0, 4.0, -8.0) * shooter.dt();
    for _ in 0..shooter.frames_in(0.06) {
        shooter.controller(hand).pose.pos += stride;
        shooter.step();
    }
    shooter.open(hand);
    shooter.run_until(3.0, is(Alert::Suspicious));
    shooter.player.run(10.0);
    let lies_at = shooter.now.item(magazine).pose.pos;
    assert!(lies_at.distance(post) > 5.0);
    assert_at(shooter.guard().pos, lies_at, 3.5);
    assert_eq!(shooter.guard().state, Alert::Suspicious);
}

#[test]
fn a_suppressed_round_past_its_head_starts_a_search_and_one_well_wide_does_not() {
    for (aside, state) in [(0.5, Alert::Searching), (3.0, Alert::Calm)] {
        let mut shooter = Shooter::new("smg");
        shooter.post_blind(ahead(15.0), BACK_TURNED);
        shooter.shoot(|now| head_of(0)(now) + Vec3::new(aside, 0.1, 0.0));
        shooter.run(0.5);
        assert_eq!((shooter.guard().state, shooter.guard().health), (state, 70.0));
    }
}

#[test]
fn a_magazine_that_drops_at_your_feet_is_heard_only_from_close_by() {
    for (metres, is_heard) in [(3.0, true), (8.0, false)] {
        let mut shooter = Shooter::new("smg");
        shooter.post_blind(ahead(metres), BACK_TURNED);
        shooter.tap(Action::EjectRight);
        assert_eq!(shooter.snapshots_for(2.0).iter().any(is_roused), is_heard);
    }
}
