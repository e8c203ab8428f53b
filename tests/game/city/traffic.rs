//! Cars, judged only by where they are drawn.

use std::collections::BTreeSet;

use parapet_city::Traffic;

use super::*;
use crate::{harness::Player, staging::floor_with};

const CAR: Vec2 = Vec2::new(1.9, 4.4);
const HALF_STREET: f32 = 7.0;

fn city(seed: u64) -> Start {
    floor_with(
        "",
        &format!(
            "city: (seed: {seed}, street: Altitude(-90.0), lots: ((-3, -4), (3, 3)), roofs: (Altitude(-60.0), Altitude(-40.0)), cars: 220),"
        ),
    )
}

fn traffic_of(start: Start) -> Traffic {
    let mut game = load(start);
    let world = game.world_mut();
    let entity = world.query_filtered::<Entity, With<Traffic>>().single(world).unwrap();
    world.entity_mut(entity).take().unwrap()
}

fn overlap(a: Pose, b: Pose) -> bool {
    let reach = |car: Pose, axis: Vec3| (car.rot.inverse() * axis).xz().abs().dot(CAR) / 2.0;
    let mut axes = [a, b].into_iter().flat_map(|car| [car.rot * Vec3::X, car.forward()]);
    axes.all(|axis| (a.pos - b.pos).dot(axis).abs() < reach(a, axis) + reach(b, axis))
}

/// Asserts every rule on the way, and returns each pair of junctions that a car went between.
fn watch(mut traffic: Traffic, seconds: f64) -> BTreeSet<(usize, usize)> {
    const INTERVAL: f64 = 2.0 * Traffic::STEP;
    let junctions = traffic.roads.junctions.clone();
    let mut roads = vec![Vec::new(); junctions.len()];
    for lane in &traffic.roads.lanes {
        for end in [lane.from, lane.to] {
            roads[end].push((lane.from, lane.to));
        }
    }
    let mut before: Vec<_> = traffic.cars(0.0).collect();
    let nearest = |at: Vec3, among: &mut dyn Iterator<Item = usize>| {
        among
            .min_by(|a, b| {
                junctions[*a].distance_squared(at).total_cmp(&junctions[*b].distance_squared(at))
            })
            .unwrap()
    };
    // The junction that each car is nearest to, and the last two that it passed through.
    let mut near: Vec<_> =
        before.iter().map(|car| nearest(car.pos, &mut (0..junctions.len()))).collect();
    let (mut passed, mut still_for) =
        (vec![[usize::MAX; 2]; before.len()], vec![0.0; before.len()]);
    let (mut driven, mut longest_wait, mut metres) = (BTreeSet::new(), 0.0_f64, 0.0);
    let mut by_x: Vec<_> = (0..before.len()).collect();
    for tick in 0..(seconds / INTERVAL) as u32 {
        (0..2).for_each(|_| traffic.step());
        let cars: Vec<_> = traffic.cars(f64::MAX).collect();
        for (nth, car) in cars.iter().enumerate() {
            let moved = car.pos - before[nth].pos;
            assert!(
                moved.length() < 3.0 && moved.dot(car.forward()) >= 0.9 * moved.length() - 1e-3,
                "car {nth} jumped, slid or reversed at {}",
                car.pos
            );
            metres += f64::from(moved.length());
            still_for[nth] = if moved.length() < 0.02 { still_for[nth] + INTERVAL } else { 0.0 };
            longest_wait = longest_wait.max(still_for[nth]);
            if junctions[near[nth]].distance(car.pos) > 20.0 && tick % 4 == 0 {
                near[nth] = nearest(
                    car.pos,
                    &mut roads[near[nth]].iter().flat_map(|road| [road.0, road.1]),
                );
            }
            let is_on = |&(from, to): &(usize, usize)| {
                Segment3d::new(junctions[from], junctions[to])
                    .closest_point(car.pos)
                    .distance(car.pos)
                    < HALF_STREET - CAR.x / 2.0
            };
            assert!(
                tick % 4 != 0
                    || roads[near[nth]].iter().any(is_on)
                    || (0..junctions.len()).any(|it| roads[it].iter().any(is_on)),
                "car {nth} is off the road at {}",
                car.pos
            );
            let [last, earlier] = passed[nth];
            if near[nth] != last && junctions[near[nth]].distance(car.pos) < 20.0 {
                assert_ne!(near[nth], earlier, "car {nth} turned back");
                driven.extend((last != usize::MAX).then_some((last, near[nth])));
                passed[nth] = [near[nth], last];
            }
        }
        by_x.sort_by(|&a, &b| cars[a].pos.x.total_cmp(&cars[b].pos.x));
        for (place, &a) in by_x.iter().enumerate() {
            for &b in &by_x[place + 1..] {
                if cars[b].pos.x - cars[a].pos.x > 5.0 {
                    break;
                }
                assert!(
                    (cars[b].pos.z - cars[a].pos.z).abs() > 5.0 || !overlap(cars[a], cars[b]),
                    "cars {a} and {b} overlap at {}",
                    cars[a].pos
                );
            }
        }
        before = cars;
    }
    let speed = metres / seconds / before.len() as f64;
    println!("{} cars: mean speed {speed:.1} m/s, longest wait {longest_wait:.1} s", before.len());
    assert!(longest_wait < 60.0 && speed > 3.0, "{longest_wait} s, {speed} m/s");
    driven
}

#[test]
fn for_an_hour_no_car_turns_back_leaves_the_road_overlaps_another_or_stays_jammed() {
    let traffic = traffic_of(city(3));
    assert!(traffic.roads.lanes.iter().any(|lane| lane.is_one_way));
    let allowed: BTreeSet<_> =
        traffic.roads.lanes.iter().map(|lane| (lane.from, lane.to)).collect();
    assert_eq!(watch(traffic, 3600.0), allowed, "every exit is taken, and no other");
}

#[test]
fn cars_keep_the_rules_on_written_roads_that_meet_at_sharp_angles() {
    let roads = r#"roads: (cars: 14, junctions: {
        "a": (at: Xyz(0.0, 0.0, 20.0), exits: ["b", "c", "d"]),
        "b": (at: Xyz(90.0, 0.0, 20.0), exits: ["a", "c"]),
        "c": (at: Xyz(90.0, 0.0, 110.0), exits: ["a", "b", "d"]),
        "d": (at: Xyz(0.0, 0.0, 110.0), exits: ["a", "c"]),
    }),"#;
    assert_eq!(watch(traffic_of(floor_with("", roads)), 900.0).len(), 10);
}

#[test]
fn the_cars_follow_from_the_seed_and_the_clock_whatever_the_frame_rate() {
    let [slow, fast, other] = [(3, 20.0), (3, 100.0), (4, 20.0)].map(|(seed, hz)| {
        let mut player = Player::from_start(city(seed), hz);
        player.run(3.05);
        let world = player.game.world_mut();
        world.query::<&Traffic>().single(world).unwrap().cars(3.05).collect::<Vec<_>>()
    });
    assert_eq!(slow, fast);
    assert_ne!(slow, other);
    assert_ne!(slow, traffic_of(city(3)).cars(0.0).collect::<Vec<_>>());
}
