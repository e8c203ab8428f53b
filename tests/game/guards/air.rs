//! The search through the air, checked with geometry of the tests' own.

use bevy::ecs::system::RunSystemOnce;
use parapet_core::physics::{Acoustics, Air, AirGoal, AirMap, AirPath, AirSearch, SearchProgress};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{geometry::Walls, indoors::*, prelude::*};

const DRONE: f32 = 0.45;

/// For a ball, with that much work in each go.
fn find(player: &mut Player, ends: [Vec3; 2], radius: f32, budget: u32) -> Option<AirPath> {
    let search = move |air: Air| {
        let goals = [AirGoal { pos: ends[1], range: 200.0 }];
        let mut search = AirSearch::new(ends[0], &goals, Acoustics::default(), 6_000_000);
        let mut map = AirMap::new(radius);
        loop {
            match search.advance(&air, &mut map, &mut { budget }) {
                SearchProgress::Found(_, path) => return Some(path),
                SearchProgress::Finished => return None,
                SearchProgress::Paused => {}
            }
        }
    };
    player.game.world_mut().run_system_once(search).unwrap()
}

#[track_caller]
fn assert_clear(path: &AirPath, walls: &Walls, radius: f32) {
    for leg in path.points.windows(2) {
        assert!(!walls.cut(leg[0], leg[1]), "{path:?}");
        let steps = (leg[0].distance(leg[1]) / 0.1).ceil().max(1.0);
        for step in 0..=steps as usize {
            let point = leg[0].lerp(leg[1], step as f32 / steps);
            assert!(walls.clearance(point) > radius - 1e-3, "at {point} on {path:?}");
        }
    }
}

#[test]
fn a_way_among_random_slabs_is_found_and_never_touches_one() {
    for seed in 0..6 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut number = |low: f32, high: f32| rng.random_range(low..high);
        let slab = |nth: usize| {
            let at = (number(-14.0, 14.0), number(0.0, 6.0), number(10.0, 38.0));
            let size = (number(2.0, 12.0), number(2.0, 8.0), number(0.04, 0.4));
            let yaw = if nth < 12 { 90.0 * (nth % 2) as f32 } else { number(-90.0, 90.0) };
            let pitch = if nth < 24 { 0.0 } else { number(-90.0, 90.0) };
            format!(
                "(at: Xyz{at:?}, size: Xyz{size:?}, yaw: Degrees({yaw:?}), pitch: Degrees({pitch:?})),"
            )
        };
        let slabs: String = (0..30).map(slab).collect();
        let mut player = Player::from_start(floor_with(&slabs, ""), SLOW_HZ);
        player.run(0.1);
        let walls = Walls::of(&mut player);
        let mut place = || loop {
            let point = Vec3::new(number(-16.0, 16.0), number(0.0, 5.0), number(8.0, 40.0));
            if walls.clearance(point) > 1.2 {
                break point;
            }
        };
        for radius in [0.1, DRONE].repeat(5) {
            let ends = [place(), place()];
            let path = find(&mut player, ends, radius, u32::MAX).expect("all are under the sky");
            assert_eq!([path.points[0], path.points[path.points.len() - 1]], ends);
            assert_clear(&path, &walls, radius);
        }
    }
}

#[test]
fn the_way_out_of_a_room_is_near_the_shortest_and_comes_from_its_doorway() {
    let mut shooter = in_room("pistol", "", "");
    let ends = [Vec3::new(-3.0, 1.5, -3.0), Vec3::new(12.0, 1.5, -4.0)];
    let path = find(&mut shooter, ends, 0.1, u32::MAX).unwrap();
    let jamb = Vec3::new(6.0, 1.5, 3.0);
    let shortest = ends[0].distance(jamb) + jamb.distance(ends[1]);
    assert!((shortest..1.1 * shortest).contains(&path.length), "{path:?}");
    assert_at(path.last_corner(), DOORWAY, 1.5);
    assert_eq!(find(&mut shooter, ends, 0.1, 50), Some(path));
    assert_eq!(find(&mut shooter, ends, 0.65, u32::MAX), None);
}

#[test]
fn a_drone_fits_through_to_each_floor_of_the_tower_and_to_no_shut_office() {
    let mut player = Player::from_start(empty_tower(), SLOW_HZ);
    player.run(0.1);
    let (outside, walls) = (Vec3::new(32.0, 14.0, -30.0), Walls::of(&mut player).within(60.0));
    let floors = [(-15.0, 2.0, 7.0), (5.0, 6.0, -15.0), (-15.0, 10.0, 6.0), (-5.0, 14.0, 16.0)];
    for inside in floors.into_iter().chain([(-18.0, 26.0, 8.0)]).map(Vec3::from) {
        for ends in [[outside, inside], [inside, outside]] {
            let path = find(&mut player, ends, DRONE, u32::MAX);
            assert_clear(&path.unwrap_or_else(|| panic!("no way for {ends:?}")), &walls, DRONE);
        }
    }
    for office in [(-16.0, 6.0, 13.0), (-8.0, 10.0, -14.5), (-14.0, 14.5, 4.0)].map(Vec3::from) {
        for radius in [0.1, DRONE] {
            assert_eq!(find(&mut player, [office, outside], radius, u32::MAX), None);
        }
    }
}
