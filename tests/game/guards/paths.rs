//! A walk is the shortest way, and goes through nothing.

use parapet_guards::{MoveLimits, NavMap, Step};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{geometry::Walls, prelude::*, routes::map_round};

/// Its corners, if it gets there on foot.
fn walk(map: &NavMap, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
    let route = map.route(from, to, &MoveLimits::default()).filter(|it| it.is_complete)?;
    Some(route.steps.iter().map(Step::end).collect())
}

fn length(corners: &[Vec3]) -> f32 {
    corners.windows(2).map(|it| it[0].distance(it[1])).sum()
}

#[test]
fn on_a_wide_empty_floor_a_walk_takes_the_gap_in_a_wall() {
    let wall = "(at: Xyz(-11.2, 1.5, 0.0), size: Xyz(20.0, 3.0, 0.3)),
        (at: Xyz(11.2, 1.5, 0.0), size: Xyz(20.0, 3.0, 0.3)),";
    let mut player = Player::from_start(floor_with(wall, ""), SLOW_HZ);
    let job = map_round(&mut player, Vec3::ZERO, Vec3::splat(37.0));
    for x in [-9.0_f32, -4.0, 3.0, 8.0] {
        let corners = walk(job.wait().unwrap(), vec3(x, 0.0, -0.7), vec3(x, 0.0, 0.7)).unwrap();
        assert!(length(&corners) < 2.0 * x.abs() + 0.5, "{corners:?}");
    }
}

/// No stop on the way could shorten a shortest walk, and it is as long in both directions.
#[test]
fn among_random_walls_no_walk_goes_through_one_or_could_be_shorter() {
    let mut checked = 0;
    for seed in 0..4 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut place =
            || vec3(random.random_range(-24.0..24.0), 0.0, random.random_range(-24.0..24.0));
        let blocks = (0..4 + 8 * seed).map(|nth| {
            let (at, size) = (place(), place().abs() + 1.0);
            let (x, z) = if nth % 2 == 0 { (size.x, 0.3) } else { (size.x / 8.0, size.z / 2.0) };
            format!("(at: Xyz({:?}, 1.5, {:?}), size: Xyz({x:?}, 3.0, {z:?})),", at.x, at.z)
        });
        let mut player = Player::from_start(floor_with(&String::from_iter(blocks), ""), SLOW_HZ);
        let (walls, job) =
            (Walls::of(&mut player), map_round(&mut player, Vec3::ZERO, Vec3::splat(32.0)));
        let walk = |from, to| walk(job.wait().unwrap(), from, to);
        let places = std::iter::repeat_with(place).filter(|it| walls.clearance(it + Vec3::Y) > 0.6);
        for &[from, stop, to] in Vec::from_iter(places.take(900)).as_chunks().0 {
            let Some(corners) = walk(from, to) else {
                assert!(walk(to, from).is_none(), "only from {to} to {from}");
                continue;
            };
            let is_cut = corners.windows(2).any(|it| walls.cut(it[0] + Vec3::Y, it[1] + Vec3::Y));
            assert!(!is_cut, "seed {seed}: {corners:?}");
            let by_stop = walk(from, stop).zip(walk(stop, to)).map(|it| [it.0, it.1].concat());
            for other in by_stop.into_iter().chain([walk(to, from).unwrap()]) {
                assert!(length(&corners) < length(&other) + 0.05, "{corners:?} or {other:?}");
                checked += 1;
            }
        }
    }
    assert!(checked > 2000, "{checked}");
}

#[test]
fn all_over_the_towers_floors_a_walk_from_the_rim_is_found_and_is_as_long_both_ways() {
    let mut player = Player::from_start(Start::new("tower", None).unwrap(), SLOW_HZ);
    let job = map_round(&mut player, vec3(0.0, 20.0, 10.0), vec3(32.0, 25.0, 45.0));
    let map = job.wait().unwrap();
    // Links start on the rim, which is where rounding could put a point behind a wall.
    let ends = Vec::from_iter(map.links().iter().map(|it| it.from));
    let (mut random, mut climbs) = (ChaCha8Rng::seed_from_u64(0), 0);
    for _ in 0..2000 {
        let [from, to] = [(); 2].map(|()| ends[random.random_range(..ends.len())]);
        let there = map.route(from, to, &MoveLimits::default()).unwrap();
        if let Some(back) = walk(map, to, from) {
            let there = Vec::from_iter(there.steps.iter().map(Step::end));
            assert!((length(&there) - length(&back)).abs() < 0.1, "{there:?} and {back:?}");
            climbs += usize::from((to.y - from.y).abs() > 6.0);
        }
    }
    assert!(climbs > 20, "{climbs}");
}
