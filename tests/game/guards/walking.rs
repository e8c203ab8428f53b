//! How a guard gets about.

use super::{geometry::Walls, prelude::*};

/// Every frame of a blind guard's run to a shot that is fired from `from`.
fn answers_shot(blocks: &str, post: Vec3, from: Vec3) -> (Vec<Snapshot>, Walls) {
    let player = Player::from_start(floor_with(blocks, ""), SLOW_HZ);
    let mut shooter = Shooter::arm(player, "rifle", Side::Right);
    shooter.move_to(from);
    shooter.post_blind(post, BACK_TURNED);
    shooter.shoot(|_| Vec3::new(0.0, 100.0, -20.0));
    (shooter.snapshots_for(14.0), Walls::of(&mut shooter))
}

fn nearest_approach(frames: &[Snapshot], to: Vec3) -> f32 {
    -largest(frames.iter().map(|now| -now.guards[0].pos.distance(to)))
}

#[test]
fn it_walks_its_route_in_order_facing_the_way_and_starts_again() {
    let guards = r#"guards: [(kind: "patrol", post: (at: Xyz(0.0, 0.0, -100.0)),
        route: [Xyz(8.0, 0.0, -100.0), Xyz(8.0, 0.0, -108.0)])],"#;
    let mut player = Player::from_start(floor_with("", guards), SLOW_HZ);
    for (x, z) in [(8.0, -100.0), (8.0, -108.0), (0.0, -100.0), (8.0, -100.0)] {
        let stop = Vec3::new(x, 0.0, z);
        player.run_until(12.0, |now| now.guards[0].pos.distance(stop) < 4.0);
        let before = player.guard().pos;
        player.run(1.0);
        assert_near(player.guard().pos.distance(before), 1.3, 0.05);
        assert!(looks_off(player.guard(), stop) < 25.0);
        player.run_until(4.0, |now| now.guards[0].pos.distance(stop) < 0.1);
        assert_eq!(player.guard().state, Alert::Calm);
    }
}

#[test]
fn it_goes_round_an_obstacle_and_out_of_a_dead_end() {
    let pocket = "(at: Xyz(0.0, 1.5, -6.0), size: Xyz(10.0, 3.0, 0.3)),
        (at: Xyz(-5.0, 1.5, -9.0), size: Xyz(0.3, 3.0, 6.0)),
        (at: Xyz(5.0, 1.5, -9.0), size: Xyz(0.3, 3.0, 6.0)),";
    let (frames, walls) = answers_shot(pocket, ahead(8.0), Vec3::ZERO);
    assert!(nearest_approach(&frames, Vec3::ZERO) < 2.0);
    assert!(frames.iter().all(|now| walls.clearance(now.guards[0].pos + Vec3::Y) > 0.15));
}

const PLATFORM: &str = "(at: Xyz(0.0, 1.0, 0.0), size: Xyz(6.0, 2.0, 6.0)),";

#[test]
fn it_climbs_stairs_to_reach_a_platform_and_waits_below_one_that_has_none() {
    let tread = |nth: u8| {
        let (x, height) = (3.2 + 0.4 * f32::from(nth), 2.0 - 0.25 * f32::from(nth));
        format!("(at: Xyz({x:?}, {:?}, 0.0), size: Xyz(0.4, {height:?}, 2.0)),", height / 2.0)
    };
    let (stairs, top) = ((0..8).map(tread).collect::<String>(), Vec3::Y * 2.0);
    let (frames, _) = answers_shot(&format!("{PLATFORM}{stairs}"), ahead(10.0), top);
    assert!(nearest_approach(&frames, top) < 1.6);
    let rises = frames.windows(2).map(|pair| pair[1].guards[0].pos.y - pair[0].guards[0].pos.y);
    assert!(largest(rises) < 0.15);

    let (frames, _) = answers_shot(PLATFORM, ahead(10.0), top);
    assert!(nearest_approach(&frames, top) < 6.0);
    assert!(frames.iter().all(|now| now.guards[0].pos.y < 0.01));
}

#[test]
fn it_does_not_follow_a_noise_off_a_high_roof() {
    let roof = "(at: Xyz(0.0, 2.5, 0.0), size: Xyz(6.0, 5.0, 6.0)),";
    let (frames, _) = answers_shot(roof, Vec3::new(0.0, 5.0, 2.0), ahead(10.0));
    assert!(frames.iter().any(|now| now.guards[0].pos.z < -1.0));
    assert!(frames.iter().all(|now| (now.guards[0].pos.y - 5.0).abs() < 0.01));
}

#[test]
fn two_who_meet_in_a_doorway_pass_each_other() {
    let door = "(at: Xyz(-5.75, 1.5, -100.0), size: Xyz(10.0, 3.0, 2.0)),
        (at: Xyz(5.75, 1.5, -100.0), size: Xyz(10.0, 3.0, 2.0)),";
    let guards = r#"guards: [
        (kind: "patrol", post: (at: Xyz(0.0, 0.0, -95.0)), route: [Xyz(0.0, 0.0, -106.0)]),
        (kind: "patrol", post: (at: Xyz(0.0, 0.0, -105.0)), route: [Xyz(0.0, 0.0, -94.0)])],"#;
    let mut player = Player::from_start(floor_with(door, guards), SLOW_HZ);
    player.run_until(15.0, |now| now.guards[0].pos.z < -105.0 && now.guards[1].pos.z > -95.0);
}
