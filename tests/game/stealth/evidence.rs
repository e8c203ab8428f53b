//! What guards find, and how long they remember it.

use super::*;

/// The first guard is darted from behind, with the second's back turned too.
fn darted(blocks: &str, fields: &str, second: (Vec3, f32)) -> Shooter {
    let posts = guards(&[("patrol", ahead(5.0), BACK_TURNED), ("patrol", second.0, second.1)]);
    let mut shooter = armed(blocks, &[fields, &posts, MISSION], "dart_gun");
    shooter.shoot(chest_of(0));
    shooter.move_to(FAR_AWAY);
    shooter.run_until(3.0, is(Alert::Unconscious));
    shooter
}

fn second_is(state: Alert) -> impl Fn(&Snapshot) -> bool {
    move |now| now.guards[1].state == state
}

#[test]
fn a_death_is_seen_from_the_whole_of_a_guards_range_and_points_to_the_shooter() {
    let posts =
        guards(&[("patrol", ahead(12.0), BACK_TURNED), ("patrol", vec3(29.0, 0.0, -12.0), 90.0)]);
    let mut shooter = armed("", &[&posts], "smg");
    while shooter.guard().state != Alert::Dead {
        shooter.shoot(head_of(0));
        shooter.run(0.1);
    }
    shooter.run_until(1.5, second_is(Alert::Searching));
    assert!(causes(&shooter.take_events(), "noticed").contains(&"death"));
    assert!(shooter.now.guards[1].focus.unwrap().xz().length() < 4.0);
}

#[test]
fn dark_hides_a_body_that_the_light_gives_away() {
    for (blocks, fields, is_found) in [("", "", true), (ROOF, NIGHT, false)] {
        let mut shooter = darted(blocks, fields, (FAR_AWAY * -1.0, BACK_TURNED));
        shooter.player.run(5.0);
        shooter.post("patrol", vec3(17.0, 0.0, -5.0), 90.0);
        assert_eq!(shooter.time_until(8.0, noticed("body")).is_some(), is_found);
    }
}

#[test]
fn a_sleeper_is_woken_takes_up_its_gun_and_both_stay_wary_in_a_pair() {
    let mut shooter = darted("", "", (vec3(12.0, 0.0, -5.0), 90.0));
    shooter.run_until(20.0, is(Alert::Searching));
    assert!(shooter.now.guards[1].pos.distance(shooter.guard().pos) < 3.0);
    shooter.player.run(240.0);
    let [first, second] = &shooter.now.guards[..] else { panic!() };
    assert_eq!([first.state, second.state], [Alert::Wary; 2]);
    assert!(first.pos.distance(second.pos) < 3.0 && !first.disarmed);
    assert!(shooter.now.items.iter().all(|it| it.kind != "rifle"));
    assert_eq!(alarm(&shooter.now), 1);
}

#[test]
fn a_partner_who_does_not_answer_is_looked_for() {
    let mut shooter = darted("", "", (ahead(20.0), BACK_TURNED));
    let missed = shooter.time_until(62.0, noticed("no_answer"));
    assert!(missed.is_some());
    shooter.run_until(10.0, |now| now.guards[1].pos.distance(ahead(5.0)) < 3.0);
}

#[test]
fn a_wary_guard_notices_sooner() {
    let mut player = scene("", &[&guards(&[("patrol", ahead(20.0), FACING)])]);
    let calm = player.time_until(10.0, is(Alert::Fighting)).unwrap();
    player.move_to(FAR_AWAY);
    player.run(120.0);
    assert_eq!(player.guard().state, Alert::Wary);
    player.move_to(Vec3::ZERO);
    let wary = player.time_until(10.0, is(Alert::Fighting)).unwrap();
    assert!(wary < 0.8 * calm, "{calm}, {wary}");
}

#[test]
fn a_door_left_open_is_shut_and_the_second_time_the_guard_stays_wary() {
    let door = r#"mechanisms: [(kind: "door", spot: (at: Xyz(-0.6, 0.0, -0.8)))],"#;
    let mut player = scene("", &[door]);
    for (nth, after) in [Alert::Calm, Alert::Wary].into_iter().enumerate() {
        player.move_to(Vec3::ZERO);
        player.walk_to(ahead(1.6));
        player.move_to(FAR_AWAY);
        assert!(player.mechanism("door").position.abs() > 0.3);
        if nth == 0 {
            player.post("patrol", vec3(10.0, 0.0, 2.0), 70.0);
        }
        player.run_until(15.0, |now| now.guards[0].state == Alert::Suspicious);
        player.run(45.0);
        assert!(causes(&player.take_events(), "noticed").contains(&"open_door") || nth == 1);
        assert_eq!((player.mechanism("door").position, player.guard().state), (0.0, after));
    }
}

#[test]
fn both_leaves_of_a_doorway_are_one_oddity_and_neither_is_shut_through_the_guard() {
    let doors = r#"mechanisms: [(kind: "door", spot: (at: Xyz(-1.2, 0.0, -0.8))),
        (kind: "door", spot: (at: Xyz(1.2, 0.0, -0.8), yaw: Degrees(180.0)))],"#;
    let mut player = scene("", &[doors]);
    for x in [-0.6, 0.6] {
        player.move_to(Vec3::X * x);
        player.walk_to(vec3(x, 0.0, -1.6));
    }
    player.move_to(FAR_AWAY);
    assert!(player.now.mechanisms.iter().all(|it| it.position.abs() > 0.3));
    player.post("patrol", ahead(10.0), FACING);
    let frames = player.snapshots_for(60.0);
    assert!(frames.iter().any(noticed("open_door")));
    for pair in frames.windows(2) {
        for (before, door) in pair[0].mechanisms.iter().zip(&pair[1].mechanisms) {
            let is_shutting = door.position.abs() < before.position.abs();
            assert!(!is_shutting || pair[1].guards[0].pos.distance(door.pose.pos) > 1.3);
        }
    }
    assert!(player.now.mechanisms.iter().all(|it| it.position == 0.0));
    assert_eq!(player.guard().state, Alert::Calm);
}

#[test]
fn lights_that_were_switched_off_are_put_back_on() {
    let mut player = scene(ROOF, &[NIGHT, LAMP, &lever_for("lighting")]);
    player.pull_lever();
    player.move_to(FAR_AWAY);
    player.post("patrol", ahead(10.0), FACING);
    player.run_until(2.0, noticed("dark_lamp"));
    player.run_until(20.0, |now| device(now, "lamp").on);
    player.run_until(20.0, is(Alert::Calm));
}

#[test]
fn a_retry_puts_the_lights_on_with_nobody_the_wiser() {
    let posts = guards(&[("patrol", ahead(10.0), FACING)]);
    let fields = [NIGHT, LAMP, &lever_for("lighting"), &posts, MISSION].concat();
    let mut player = Player::from_start(floor_with(ROOF, &fields), SLOW_HZ);
    player.pull_lever();
    player.move_to(ahead(8.0));
    player.run_until(60.0, |now| now.player.mode == Mode::Down);
    assert!(!device(&player.now, "lamp").on);
    player.run_until(10.0, has("retry"));
    assert_eq!(player.time_until(3.0, noticed("dark_lamp")), None);
    assert!(device(&player.now, "lamp").on);
}

#[test]
fn a_broken_lamp_or_pane_leaves_a_guard_wary() {
    for (blocks, fields, why) in
        [(ROOF.into(), [NIGHT, LAMP], "broken_lamp"), (pane_at(3.0), ["", ""], "broken_glass")]
    {
        let mut shooter = armed(&blocks, &fields, "pistol");
        for _ in 0..3 {
            shooter.shoot(|now| now.devices.first().map_or(vec3(0.0, 1.5, -3.0), |it| it.pos));
            shooter.run(0.4);
        }
        shooter.move_to(FAR_AWAY);
        shooter.player.run(3.0);
        shooter.post("patrol", ahead(12.0), FACING);
        shooter.run_until(2.0, noticed(why));
        shooter.run_until(45.0, is(Alert::Wary));
    }
}

#[test]
fn a_pair_guards_both_of_their_posts_by_turns() {
    let posts = [ahead(30.0), vec3(20.0, 0.0, -30.0)];
    let beam = "beams: [(Xyz(-2.0, 1.0, 51.0), Xyz(2.0, 1.0, 51.0))],";
    let mut player = scene("", &[&guards(&posts.map(|it| ("patrol", it, 0.0))), beam, MISSION]);
    player.move_to(Vec3::Z * 52.0);
    player.walk_to(Vec3::Z * 50.0);
    player.move_to(FAR_AWAY);
    for post in [posts, posts].concat() {
        player.run_until(160.0, |now| now.guards.iter().all(|it| it.pos.distance(post) < 3.0));
    }
}
