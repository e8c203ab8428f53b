//! How guards answer distant fire, work together, and use a shield.

use super::*;

fn has_fired(now: &Snapshot) -> bool {
    has("guard_shot")(now)
}

#[test]
fn shot_at_from_forty_metres_they_take_cover_and_shoot_back() {
    let posts: Vec<_> =
        [-4.5, -1.5, 1.5, 4.5].map(|x| ("patrol", vec3(x, 0.0, -40.0), 90.0)).into();
    let walls = [-9.0, 9.0].map(|x| block(vec3(x, 0.55, -39.0), vec3(5.0, 1.1, 0.6))).concat();
    let mut shooter = armed(&walls, &[&guards(&posts)], "pistol");
    shooter.shoot(head_of(1));
    shooter.run_until(4.0, |now| now.guards.iter().filter(|it| it.ducking).count() >= 2);
    for _ in 0..3 {
        shooter.shoot(|_| vec3(9.0, 0.8, -39.0));
        shooter.player.run(2.0);
    }
    let shots = shooter.take("guard_shot");
    assert!(shots.len() >= 4, "{}", shots.len());
}

#[test]
fn they_send_for_a_drone_when_the_shooter_is_beyond_their_reach() {
    let perch = block(vec3(0.0, 5.0, 0.0), vec3(4.0, 10.0, 4.0));
    let posts =
        guards(&[("patrol", ahead(80.0), FACING), ("drone", vec3(150.0, 12.0, -80.0), 0.0)]);
    let mut shooter = armed(&perch, &[&posts], "smg");
    shooter.move_to(vec3(0.0, 10.0, -1.5));
    shooter.run(0.5);
    shooter.shoot(chest_of(0));
    shooter.run_until(5.0, |now| now.guards[1].state == Alert::Searching);
    shooter.run_until(60.0, |now| now.guards[1].pos.distance(now.player.pos) < 35.0);
}

#[test]
fn one_keeps_firing_while_another_goes_round_the_cover() {
    let wall = block(vec3(0.0, 0.6, -1.0), vec3(5.0, 1.2, 0.4));
    let posts = guards(&[
        ("patrol", vec3(-1.0, 0.0, -14.0), FACING),
        ("patrol", vec3(1.0, 0.0, -14.0), FACING),
    ]);
    let mut player = scene(&wall, &[&posts]);
    player.run_until(20.0, has_fired);
    player.hold(Action::Crouch);
    let frames = player.snapshots_for(10.0);
    let bearing = |guard: &GuardState| degrees_between(horizontal(guard.pos), Vec3::NEG_Z);
    let arrival =
        frames.iter().position(|now| now.guards.iter().any(|it| bearing(it) > 55.0)).unwrap();
    let stayer = frames[arrival].guards.iter().find(|it| bearing(it) < 20.0).unwrap();
    let events = frames[frames.len().min(30)..arrival]
        .iter()
        .flat_map(|now| of_type(&now.events, "guard_shot"));
    assert!(events.filter(|it| it["guard"] == stayer.id.0).count() >= 4);
}

#[test]
fn guards_who_see_a_head_that_they_cannot_hit_move_or_search() {
    let posts = [-4.0, 0.0, 4.0].map(|x| ("patrol", vec3(x, 0.0, -12.0), FACING));
    let mut player = scene(&block(vec3(0.0, 1.5, 0.0), vec3(5.0, 3.0, 5.0)), &[&guards(&posts)]);
    player.move_to(vec3(0.0, 3.0, 1.5));
    player.run_until(20.0, is(Alert::Fighting));
    player.hold(Action::Crouch);
    for spell in player.snapshots_for(48.0).chunks(player.frames_in(8.0)) {
        for (nth, first) in spell[0].guards.iter().enumerate() {
            let is_frozen = |now: &Snapshot| {
                let it = &now.guards[nth];
                it.state == Alert::Fighting
                    && it.activity != Activity::Firing
                    && it.pos.distance(first.pos) < 0.5
            };
            assert!(!spell.iter().all(is_frozen), "guard {nth} at {} s", spell[0].time);
        }
    }
}

fn facing_shield(yaw: f32) -> Shooter {
    armed("", &[&guards(&[("shield_bearer", ahead(8.0), yaw)])], "pistol")
}

#[test]
fn a_shield_stops_rounds_and_darts_from_ahead_and_not_from_behind() {
    for (yaw, is_hurt) in [(FACING, false), (BACK_TURNED, true)] {
        let mut shooter = facing_shield(yaw);
        shooter.run(0.5);
        shooter.shoot(chest_of(0));
        assert_eq!(shooter.guard().health < 90.0, is_hurt);
    }
    let mut shooter = armed("", &[&guards(&[("shield_bearer", ahead(8.0), FACING)])], "dart_gun");
    shooter.run(0.5);
    shooter.shoot(head_of(0));
    assert_eq!(shooter.time_until(6.0, is(Alert::Unconscious)), None);
    assert_eq!(shooter.take("shield_hit").len(), 1);
}

#[test]
fn a_shot_at_its_feet_or_a_slide_trips_a_shield_bearer_and_opens_it_up() {
    for is_slide in [false, true] {
        let mut shooter = facing_shield(FACING);
        if is_slide {
            shooter.move_to(Vec3::Z * 6.0);
            shooter.sprint();
            shooter.run_until(5.0, |now| now.player.pos.distance(now.guards[0].pos) < 3.5);
            shooter.hold(Action::Crouch);
        } else {
            shooter.run(0.5);
            shooter.shoot(|now| now.guards[0].bones["foot_l"] + Vec3::Y * 0.1);
        }
        shooter.run_until(1.5, |now| now.guards[0].ducking);
        shooter.controls.movement = Vec2::ZERO;
        shooter.controls.held.clear();
        shooter.move_to(Vec3::ZERO);
        shooter.run(0.8);
        let before = shooter.guard().health;
        shooter.shoot(head_of(0));
        assert!(shooter.guard().health < before, "slide: {is_slide}");
    }
}

/// Four in a row who look toward the player, over two low walls.
fn sniped_from(distance: f32, gun: &str) -> Shooter {
    let posts = [-6.0, -2.0, 2.0, 6.0].map(|x| ("patrol", vec3(x, 0.0, -distance), FACING));
    let walls = [-5.0, 5.0].map(|x| block(vec3(x, 0.55, 4.0 - distance), vec3(6.0, 1.1, 0.6)));
    let mut shooter = armed(&walls.concat(), &[&guards(&posts)], gun);
    shooter.run(0.5);
    shooter.shoot(chest_of(0));
    shooter
}

#[test]
fn they_fire_back_at_a_suppressed_gun_that_they_cannot_see() {
    let mut shooter = sniped_from(40.0, "smg");
    shooter.run_until(8.0, has_fired);
    assert!(shooter.now.guards.iter().all(|it| it.state < Alert::Fighting));
}

#[test]
fn warned_of_a_shooter_beyond_their_range_they_all_keep_to_cover_for_a_while() {
    let mut shooter = sniped_from(100.0, "rifle");
    shooter.player.run(6.0);
    let frames = shooter.player.snapshots_for(15.0);
    for nth in 0..4 {
        assert!(frames.iter().all(|now| now.guards[nth].pos.z < -95.0), "{nth} left its wall");
        assert!(frames.iter().any(|now| now.guards[nth].ducking), "{nth} never ducked");
    }
    shooter.run_until(90.0, |now| now.guards.iter().all(|it| it.state == Alert::Wary));
}
