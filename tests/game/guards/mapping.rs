//! Which ground is mapped, and when.

use std::collections::BTreeSet;

use parapet_guards::NavArea;

use super::prelude::*;

/// 400 guards, too far apart for any two to share a map. The first is the farthest from the start.
fn spread(route: impl Fn(Vec3) -> String) -> Player {
    let guard = |nth: u16| {
        let post = Vec3::new(f32::from(nth % 20), 0.0, f32::from(nth / 20)) * 150.0
            - Vec3::new(1575.0, 0.0, 1575.0);
        let (at, route) = (xyz(post), route(post));
        format!(r#"(kind: "patrol", post: (at: {at}), route: [{route}]),"#)
    };
    let guards = format!("guards: [{}],", (0..400).map(guard).collect::<String>());
    tough_player(floor_with("", &guards))
}

fn xyz(Vec3 { x, y, z }: Vec3) -> String {
    format!("Xyz({x:?}, {y:?}, {z:?})")
}

fn maps(player: &mut Player) -> usize {
    let world = player.game.world_mut();
    let mut areas = world.query::<&NavArea>();
    let maps = areas.iter(world).map(|it| std::ptr::from_ref(it.map().unwrap()));
    maps.collect::<BTreeSet<_>>().len()
}

#[test]
fn guards_who_stand_far_from_any_player_are_not_mapped_until_one_comes() {
    let mut player = spread(|_| String::new());
    player.run(0.1);
    assert_eq!(maps(&mut player), 12);
    player.run(2.0);
    assert_eq!(maps(&mut player), 12);

    let post = player.guard().pos;
    let mut shooter = Shooter::arm(player, "rifle", Side::Right);
    shooter.move_to(post + Vec3::Z * 12.0);
    shooter.shoot(|now| now.player.pos + Vec3::new(0.0, 100.0, -20.0));
    shooter.move_to(Vec3::ZERO);
    shooter.run_until(6.0, |now| now.guards[0].pos.distance(post) > 9.0);
    assert_eq!(maps(&mut shooter), 13);
}

#[test]
fn far_guards_with_routes_are_mapped_a_few_at_a_time_and_the_nearest_first() {
    let mut player = spread(|post| xyz(post + Vec3::X * 5.0));
    let posts: Vec<_> = player.now.guards.iter().map(|it| it.pos).collect();
    player.run(6.0);
    assert!((16..=26).contains(&maps(&mut player)), "{}", maps(&mut player));
    let has_walked = |nth: usize| player.now.guards[nth].pos.distance(posts[nth]) > 0.1;
    assert!((0..posts.len()).filter(|&it| has_walked(it)).count() > 12 && !has_walked(0));

    player.move_to(posts[0] + Vec3::Z * 60.0);
    player.run_until(6.0, |now| now.guards[0].pos.distance(posts[0]) > 2.0);
}

#[test]
fn a_guard_who_comes_in_play_shares_a_built_map_or_gives_a_thread_time_for_a_new_one() {
    let guards = r#"guards: [(kind: "patrol", post: (at: Xyz(0.0, 0.0, -50.0)))],"#;
    let mut player = tough_player(floor_with("", guards));
    player.run(1.0);
    let mapped = |player: &mut Player| {
        let world = player.game.world_mut();
        (world.query::<&NavArea>().iter(world).count(), maps(player))
    };
    player.post("pursuer", ahead(55.0), BACK_TURNED);
    player.run(0.1);
    assert_eq!(mapped(&mut player), (2, 1));
    player.post("pursuer", Vec3::X * 80.0, BACK_TURNED);
    player.run(0.4);
    assert_eq!(mapped(&mut player), (2, 1));
    player.run(0.2);
    assert_eq!(mapped(&mut player), (3, 2));
}
