//! How a guard gets past a door that stands open.

use parapet_core::physics::{MovingSolid, SolidBox};

use super::prelude::*;

/// A wall along X, far from the player, with a way through from −1.2 to 1.2.
const WALL: &str = "(at: Xyz(-11.2, 1.5, -100.0), size: Xyz(20.0, 3.0, 0.3)),
    (at: Xyz(11.2, 1.5, -100.0), size: Xyz(20.0, 3.0, 0.3)),";

fn walker(post: Vec2, stop: Vec2) -> String {
    let [post, stop] = [post, stop].map(|it| format!("Xyz({:?}, 0.0, {:?})", it.x, it.y - 100.0));
    format!(r#"guards: [(kind: "patrol", post: (at: {post}), route: [{stop}])],"#)
}

fn doors(fields: &str) -> String {
    format!(
        r#"mechanisms: [(kind: "door", spot: (at: Xyz(-1.2, 0.0, -100.0)), {fields}),
        (kind: "door", spot: (at: Xyz(1.2, 0.0, -100.0), yaw: Degrees(180.0)), {fields})],"#
    )
}

/// Runs until the guard is there, and gives the nearest that it came to a door that stood open.
fn walk_to(player: &mut Player, stop: Vec2) -> f32 {
    let mut nearest = f32::MAX;
    for _ in 0..(25.0 * SLOW_HZ) as usize {
        player.step();
        let (waist, now) = (player.guard().pos + Vec3::Y, player.now.clone());
        if waist.xz().distance(stop - Vec2::Y * 100.0) < 0.3 {
            return nearest;
        }
        let world = player.game.world_mut();
        for leaf in world.query_filtered::<&SolidBox, With<MovingSolid>>().iter(world) {
            let is_its_hinge = |hinge: Vec3| leaf.distance_to(hinge + Vec3::Y) < 0.1;
            if now.mechanisms.iter().any(|it| it.position.abs() > 0.9 && is_its_hinge(it.pose.pos))
            {
                nearest = nearest.min(leaf.distance_to(waist));
            }
        }
    }
    panic!("it got only to {}, on its way to {stop}", player.guard().pos);
}

#[test]
fn it_goes_round_a_door_that_it_has_opened_there_and_back() {
    for (post, stop) in [(vec2(0.0, 5.0), vec2(-6.0, -0.8)), (vec2(-6.0, 0.8), vec2(6.0, -0.8))] {
        let fields = walker(post, stop) + &doors("");
        let mut player = Player::from_start(floor_with(WALL, &fields), SLOW_HZ);
        for end in [stop, post] {
            let nearest = walk_to(&mut player, end);
            assert!((0.15..1.0).contains(&nearest), "{nearest} m, on the way to {end}");
        }
    }
}

#[test]
fn from_anywhere_to_anywhere_it_passes_doors_that_are_held_open_and_touches_none() {
    let places =
        [vec2(-5.0, 0.7), vec2(5.0, 0.9), vec2(-4.0, -0.7), vec2(3.0, -1.0), vec2(0.5, -4.0)];
    for (nth, &post) in places.iter().enumerate() {
        for &stop in &places[..nth] {
            let fields = walker(post, stop) + &doors("follows: [NoAlarm]");
            let mut player = Player::from_start(floor_with(WALL, &fields), SLOW_HZ);
            for end in [stop, post] {
                let nearest = walk_to(&mut player, end);
                assert!(nearest > 0.15, "{nearest} m, between {post} and {stop}");
            }
        }
    }
}

/// It runs along the far side of the wall, and is narrower than a door is wide.
fn in_corridor(fields: &str) -> Player {
    let corridor = format!("{WALL} (at: Xyz(0.0, 1.5, -101.9), size: Xyz(160.0, 3.0, 0.3)),");
    Player::from_start(floor_with(&corridor, fields), SLOW_HZ)
}

#[test]
fn it_shuts_a_door_that_is_held_open_across_a_corridor_which_opens_again_behind_it() {
    let (post, stop) = (vec2(8.0, -1.0), vec2(-8.0, -1.0));
    let door = r#"mechanisms: [
        (kind: "door", spot: (at: Xyz(-1.2, 0.0, -100.0)), follows: [NoAlarm])],"#;
    let mut player = in_corridor(&(walker(post, stop) + door));
    for end in [stop, post] {
        player.run_until(3.0, |now| now.mechanisms[0].position == 1.0);
        player.run_until(25.0, |now| now.mechanisms[0].position < 0.5);
        assert!(walk_to(&mut player, end) > 0.15);
    }
}

#[test]
fn it_shuts_a_door_that_it_has_opened_across_a_corridor() {
    let (post, stop) = (vec2(0.0, 5.0), vec2(-6.0, -0.9));
    let mut player = in_corridor(&(walker(post, stop) + &doors("")));
    player.run_until(8.0, |now| now.mechanisms[0].position.abs() > 0.5);
    assert!(walk_to(&mut player, stop) > 0.15);
}

#[test]
fn one_who_was_jostled_is_not_stopped_by_an_open_door_in_its_way() {
    let fields = r#"guards: [
        (kind: "patrol", post: (at: Xyz(0.0, 0.0, -95.0)), route: [Xyz(0.0, 0.0, -110.0)]),
        (kind: "patrol", post: (at: Xyz(0.0, 0.0, -103.0)), route: [Xyz(0.0, 0.0, -94.0)])],
    mechanisms: [
        (kind: "door", spot: (at: Xyz(-0.6, 0.0, -107.0), yaw: Degrees(-90.0)), follows: [NoAlarm])],"#;
    let mut player = Player::from_start(floor_with("", fields), SLOW_HZ);
    player.run_until(20.0, |now| now.guards[0].pos.z < -109.0);
    assert_eq!(player.now.mechanisms[0].position, 1.0);
}

#[test]
fn it_pulls_a_door_that_a_player_stands_behind_and_then_sees_them() {
    let fields = walker(vec2(-0.6, -6.0), vec2(-0.6, 8.0)) + &doors("");
    let mut player = tough_player(floor_with(WALL, &fields));
    player.move_to(vec3(-0.4, 0.0, -99.55));
    player.run_until(15.0, is(Alert::Fighting));
    assert!(player.guard().pos.z < -100.2);
    player.run(0.5);
    assert_eq!(player.now.mechanisms[0].position, 1.0);
}

/// From the guard's waist to the nearest leaf, wherever that is in its swing.
fn gap_to_doors(player: &mut Player) -> f32 {
    let (waist, world) = (player.guard().pos + Vec3::Y, player.game.world_mut());
    let mut leaves = world.query_filtered::<&SolidBox, With<MovingSolid>>();
    leaves.iter(world).map(|it| it.distance_to(waist)).fold(f32::MAX, f32::min)
}

fn least_gap(player: &mut Player, seconds: f64) -> f32 {
    let gaps = (0..(seconds * SLOW_HZ) as usize).map(|_| {
        player.step();
        gap_to_doors(player)
    });
    gaps.fold(f32::MAX, f32::min)
}

#[test]
fn it_stands_clear_of_a_door_that_it_pulls() {
    for x in [-0.6, -1.0, -5.0, 3.0] {
        let fields = walker(vec2(x, -4.0), vec2(-0.6, 3.0)) + &doors("");
        let mut player = tough_player(floor_with(WALL, &fields));
        player.move_to(vec3(-0.4, 0.0, -99.55));
        player.run_until(15.0, |now| now.mechanisms.iter().any(|it| it.position != 0.0));
        let gap = least_gap(&mut player, 1.0);
        assert!(gap > 0.15, "{gap} m, from {x}");
    }
}

#[test]
fn a_door_that_is_held_open_does_not_open_again_until_it_has_gone_by() {
    for width in [1.5, 1.6, 1.7] {
        let far = format!("(at: Xyz(0.0, 1.5, {:?}), size: Xyz(160.0, 3.0, 0.3)),", -100.3 - width);
        let door = r#"mechanisms: [
            (kind: "door", spot: (at: Xyz(-1.2, 0.0, -100.0)), follows: [NoAlarm])],"#;
        let fields = walker(vec2(4.0, -0.9), vec2(-5.5, -0.9)) + door;
        let mut player = Player::from_start(floor_with(&format!("{WALL} {far}"), &fields), SLOW_HZ);
        let gap = least_gap(&mut player, 50.0);
        assert!((0.15..1.0).contains(&gap), "{gap} m, in {width} m");
    }
}

#[test]
fn a_door_that_a_player_walks_into_stops_against_it() {
    let guard = r#"guards: [(kind: "patrol", post: (at: Xyz(-0.6, 0.0, -100.9)))],"#;
    let mut player = tough_player(floor_with(WALL, &format!("{guard} {}", doors(""))));
    player.move_to(vec3(-0.5, 0.0, -98.5));
    player.controls.movement = Vec2::Y;
    player.run_until(3.0, |now| now.mechanisms[0].position > 0.1);
    let gap = least_gap(&mut player, 0.6);
    assert!((0.15..0.5).contains(&gap), "{gap} m");
}

#[test]
fn it_does_not_see_through_the_seams_of_shut_doors() {
    for x in [0.0, 1.195] {
        let post = format!("(at: Xyz({x:?}, 0.0, -104.0), yaw: Degrees(180.0))");
        let fields = format!(r#"guards: [(kind: "patrol", post: {post})], {}"#, doors(""));
        let mut player = tough_player(floor_with(WALL, &fields));
        player.move_to(vec3(x, 0.0, -98.8));
        player.run(5.0);
        assert_eq!((player.guard().state, player.guard().suspicion), (Alert::Calm, 0.0));
    }
}
