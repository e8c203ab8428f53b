//! Guards on links: the pursuer, who has every move, and the patrol guard, who has two.

use parapet_guards::{GuardKind, Move, NavArea, NavPath};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use super::{geometry::Walls, indoors::empty_tower, links::*, prelude::*};

const PURSUER: &str = "guards/pursuer.ron";

/// A blind guard of that kind at `post`, and an armed player at `from`.
fn stage(start: Start, kind: &str, post: Vec3, from: Vec3) -> Shooter {
    let mut shooter = Shooter::arm(tough_player(start), "rifle", Side::Right);
    shooter.move_to(from);
    shooter.command(GameCommand::Guard { kind: kind.into(), pos: post, yaw: 0.0, blind: true });
    shooter.run(1.0);
    shooter
}

/// The tower's alarm would bring pursuers of its own.
fn real_level(name: &str) -> Start {
    if name == "tower" { empty_tower() } else { Start::new(name, None).unwrap() }
}

fn fire_in_the_air(shooter: &mut Shooter) {
    shooter.shoot(|now| now.player.pos + Vec3::new(0.0, 100.0, -20.0));
}

fn pursuer(now: &Snapshot) -> &GuardState {
    now.guards.iter().find(|it| it.kind == "pursuer").unwrap()
}

/// It is 3 m up a ladder.
fn on_ladder(start: impl FnOnce(Start) -> Start) -> Shooter {
    let course = ladder(8.0);
    let mut shooter = stage(start(course.start), "pursuer", course.from, course.to);
    fire_in_the_air(&mut shooter);
    shooter.move_to(Vec3::new(1.0, 0.0, -3.0));
    shooter.run_until(8.0, |now| now.guards[0].pos.y > 3.0);
    shooter
}

#[test]
fn it_crosses_each_kind_of_link_smoothly_unhurt_and_clear_of_the_walls() {
    for Course { by, start, from, to } in courses() {
        let mut shooter = stage(start, "pursuer", from, to);
        let (walls, health) = (Walls::of(&mut shooter), shooter.guard().health);
        fire_in_the_air(&mut shooter);
        let frames = shooter.snapshots_for(12.0);
        let guards: Vec<_> = frames.iter().map(|now| &now.guards[0]).collect();
        assert!(guards.iter().any(|it| it.pos.distance(to) < 2.0), "{by:?}");
        assert_eq!(shooter.guard().health, health);
        for pair in guards.windows(2) {
            let [before, now] = [pair[0], pair[1]];
            assert!(before.pos.distance(now.pos) < 13.0 * shooter.dt(), "{by:?} at {}", now.pos);
            assert!(walls.clearance(now.pos + Vec3::Y * 0.7) > 0.15, "{by:?} at {}", now.pos);
            assert!(walls.clearance(now.bones["head"]) > 0.0, "{by:?} at {}", now.pos);
        }
        let tucks = !matches!(by, Move::Drop | Move::Jump);
        assert_eq!(guards.iter().any(|it| it.ducking), tucks, "{by:?}");
        assert!(!shooter.guard().ducking);
    }
}

#[test]
fn its_jump_is_an_arc_under_a_couriers_gravity() {
    let (from, to) = (Vec3::Y * 20.0, ahead(20.0).with_y(20.0));
    let mut shooter = stage(floor_with(&roofs(6.0, 0.0), ""), "pursuer", from, to);
    fire_in_the_air(&mut shooter);
    shooter.run_until(4.0, |now| now.guards[0].pos.z < -9.0);
    let [a, b, c] = [(); 3].map(|()| {
        shooter.run(0.2);
        shooter.guard().pos
    });
    assert_at((a - 2.0 * b + c) / 0.2_f32.powi(2), Vec3::NEG_Y * 11.0, 0.3);
}

#[test]
fn it_faces_a_ladder_and_reaches_up_it() {
    let frames = on_ladder(|start| start).snapshots_for(1.0);
    let mut guards = frames.iter().map(|now| &now.guards[0]);
    assert!(guards.clone().all(|it| looks_off(it, it.pos + ahead(10.0)) < 10.0));
    assert!(guards.any(|it| it.bones["wrist_l"].y > it.bones["head"].y));
}

#[test]
fn a_wound_knocks_it_off_a_ladder() {
    let mut shooter = on_ladder(|start| start.editing(PURSUER, &[TOUGH]));
    shooter.shoot(|now| now.guards[0].bones["chest"]);
    shooter.run_until(1.5, |now| now.guards[0].pos.y < 0.01);
    shooter.run_until(4.0, |now| now.guards[0].pos.distance(now.player.pos) < 3.5);
}

#[test]
fn one_who_is_killed_on_a_ladder_falls_to_its_foot() {
    let mut shooter = on_ladder(|start| start.editing(PURSUER, &[("health", "HitPoints(1.0)")]));
    shooter.shoot(|now| now.guards[0].bones["chest"]);
    shooter.run(4.0);
    assert_eq!(shooter.guard().state, Alert::Dead);
    assert!(shooter.guard().bones["head"].y < 1.0);
}

#[test]
fn one_who_is_pulled_off_a_ladder_stays_off_it_when_let_go() {
    let course = ladder(8.0);
    let slow = course.start.editing("tuning/climbing.ron", &[("speed", "MetresPerSecond(0.2)")]);
    let mut shooter = stage(slow, "pursuer", course.from, course.to);
    fire_in_the_air(&mut shooter);
    shooter.run_until(8.0, |now| now.guards[0].pos.y > 0.05);
    let behind = shooter.guard().pos.with_y(0.0) + Vec3::Z * 0.7;
    shooter.move_to(behind);
    let neck = shooter.guard().bones["neck"] + Vec3::new(0.0, 0.05, 0.1);
    for grip in [0.0, 1.0] {
        shooter.controls.hands.left.pose.pos = shooter.now.player.origin.inverse() * neck;
        shooter.controls.hands.left.grip = grip;
        shooter.player.run(0.15);
    }
    assert_eq!(shooter.guard().state, Alert::Held);
    shooter.controls.hands.left.grip = 0.0;
    let frames = shooter.player.snapshots_for(1.0);
    assert_ne!(shooter.guard().state, Alert::Held);
    assert!(frames.iter().all(|now| now.guards[0].pos.y < 0.01));
}

#[test]
fn it_climbs_after_a_player_whom_it_sees_and_closes_in() {
    let mut player = tough_player(floor_with(&block(8.0, 30.0, 1.5, 20.0), ""));
    player.move_to(ahead(20.0).with_y(1.5));
    player.post("pursuer", Vec3::Z * 2.0, BACK_TURNED);
    player.run_until(20.0, |now| now.guards[0].pos.distance(now.player.pos) < 6.0);
    assert_eq!(player.guard().state, Alert::Fighting);
}

/// The player fires from each place in turn, and waits there to be caught up with.
fn chase(level: &str, post: Vec3, places: &[Vec3]) {
    let start = real_level(level);
    let start = start.editing(PURSUER, &[("hearing", "Factor(3.0)")]);
    let mut shooter = stage(start, "pursuer", post, places[0]);
    let health = pursuer(&shooter.now).health;
    for &place in places {
        shooter.move_to(place);
        shooter.run(0.2);
        fire_in_the_air(&mut shooter);
        let took = shooter.time_until(30.0, |now| pursuer(now).pos.distance(place) < 2.5);
        println!("{level}: {took:?} s to {place}");
        assert!(took.is_some(), "it got to {}, and not {place}", pursuer(&shooter.now).pos);
    }
    assert_eq!(pursuer(&shooter.now).health, health);
}

#[test]
fn it_chases_up_and_down_the_tower() {
    let places = [(12.0, 8.0, 3.0), (5.0, 16.0, 13.0), (-20.0, 24.0, 8.0), (3.0, 32.0, -8.0)];
    let back = [(-5.0, 16.0, 12.0), (-16.0, 4.0, 12.0), (0.0, 0.0, 5.0)];
    let places: Vec<_> = places.into_iter().chain(back).map(Vec3::from).collect();
    chase("tower", Vec3::new(0.0, 0.0, 5.0), &places);
}

#[test]
fn it_chases_over_the_rooftops_beyond_its_first_map_and_back() {
    let places = [(-8.0, -0.5, -166.0), (-8.0, 3.0, -181.0), (0.0, 2.0, -212.0)];
    let back = [(-8.0, 3.0, -181.0), (-10.0, -4.0, -128.0)];
    let places: Vec<_> = places.into_iter().chain(back).map(Vec3::from).collect();
    chase("rooftops", Vec3::new(-8.0, -4.0, -152.0), &places);
}

#[test]
fn it_climbs_the_ladders_of_the_tower_level() {
    chase("tower", Vec3::new(0.0, 8.0, 115.0), &[Vec3::new(15.0, 24.0, 100.0)]);
}

/// Shots come from the ends of links all over its map, often while it is on another.
#[test]
fn it_never_sticks_falls_or_enters_a_solid_in_a_random_chase() {
    for (level, post) in [("tower", (0.0, 0.0, 5.0)), ("rooftops", (-8.0, -4.0, -152.0))] {
        let start = real_level(level);
        let start = start.editing(PURSUER, &[("hearing", "Factor(10.0)")]);
        let mut shooter = stage(start, "pursuer", post.into(), Vec3::from(post) + Vec3::X * 2.0);
        let walls = Walls::of(&mut shooter);
        let world = shooter.game.world_mut();
        let mut guards = world.query::<(Entity, &GuardKind, &NavArea)>();
        let (entity, _, area) = guards.iter(world).find(|it| it.1.moves.follows).unwrap();
        let places: Vec<_> = area.map().unwrap().links().iter().map(|it| it.to).collect();
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        let (mut headway, mut metres) = ((Vec3::from(post), shooter.now.time), 0);
        for &place in places.sample(&mut rng, 25) {
            shooter.move_to(place);
            fire_in_the_air(&mut shooter);
            // It may have been overhead, and been hit.
            let health = pursuer(&shooter.now).health;
            for _ in 0..shooter.frames_in(6.0) {
                shooter.player.step();
                let (guard, time) = (pursuer(&shooter.now).clone(), shooter.now.time);
                assert_eq!(guard.health, health, "{level} at {}", guard.pos);
                assert!(walls.clearance(guard.pos + Vec3::Y) > 0.1, "{level} at {}", guard.pos);
                let has_moved = guard.pos.distance(headway.0) > 1.0;
                metres += u32::from(has_moved);
                if has_moved || shooter.game.world_mut().get::<NavPath>(entity).unwrap().is_empty()
                {
                    headway = (guard.pos, time);
                }
                assert!(time - headway.1 < 4.0, "{level}: stuck at {}", guard.pos);
            }
        }
        assert!(metres > 400, "{level}: it ran only {metres} m");
    }
}

#[test]
fn a_patrol_guard_jumps_a_small_gap_to_a_shot_and_later_jumps_back_to_its_post() {
    let (post, far) = (Vec3::Y * 20.0, ahead(20.0).with_y(20.0));
    let mut shooter = stage(floor_with(&roofs(2.0, 0.0), ""), "patrol", post, far);
    fire_in_the_air(&mut shooter);
    shooter.move_to(FAR_AWAY);
    shooter.run_until(10.0, |now| now.guards[0].pos.distance(far) < 2.0);
    shooter.run_until(90.0, |now| now.guards[0].pos.distance(post) < 0.5);
    assert_eq!((shooter.guard().state, shooter.guard().health), (Alert::Wary, 70.0));
}

#[test]
fn a_patrol_guard_who_has_jumped_down_with_no_way_up_stands_guard_there() {
    let start = floor_with(&block(-3.0, 3.0, 3.0, 6.0), "");
    let mut shooter = stage(start, "patrol", Vec3::Y * 3.0, ahead(20.0));
    fire_in_the_air(&mut shooter);
    shooter.move_to(FAR_AWAY);
    shooter.run_until(10.0, |now| now.guards[0].pos.distance(ahead(20.0)) < 2.0);
    shooter.run_until(60.0, is(Alert::Wary));
    let place = shooter.guard().pos;
    shooter.run(8.0);
    assert_at(shooter.guard().pos, place, 0.01);
    assert_eq!(shooter.guard().health, 70.0);

    shooter.move_to(Vec3::X * 30.0);
    fire_in_the_air(&mut shooter);
    shooter.run_until(15.0, |now| now.guards[0].pos.distance(now.player.pos) < 2.0);
}

#[test]
fn a_patrol_guard_does_not_give_up_its_post_for_a_place_that_it_cannot_reach() {
    let blocks = block(-3.0, 3.0, 3.0, 6.0) + &block(16.0, 24.0, 6.0, 8.0);
    let mut shooter =
        stage(floor_with(&blocks, ""), "patrol", Vec3::Y * 3.0, ahead(20.0).with_y(6.0));
    fire_in_the_air(&mut shooter);
    let frames = shooter.snapshots_for(10.0);
    assert!(frames.iter().any(|now| now.guards[0].pos.z < -1.0));
    assert!(frames.iter().all(|now| now.guards[0].pos.y > 2.99));
}

#[test]
fn a_kind_whose_file_names_no_moves_only_walks() {
    let mut start = floor_with(&block(-3.0, 3.0, 2.0, 6.0), "");
    let released = include_bytes!("../samples/mod_v1/guards/patrol.ron");
    start.files.insert("guards/old.ron", released.to_vec());
    let mut shooter = stage(start, "old", Vec3::Y * 2.0, ahead(20.0));
    fire_in_the_air(&mut shooter);
    let frames = shooter.snapshots_for(6.0);
    assert!(frames.iter().any(|now| now.guards[0].pos.z < -1.0));
    assert!(frames.iter().all(|now| now.guards[0].pos.y > 1.99));
}
