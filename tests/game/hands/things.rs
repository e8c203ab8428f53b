//! Things: lying still, held, thrown, broken and dragged.

use std::collections::BTreeSet;

use bevy::ecs::system::RunSystemOnce;
use parapet_core::physics::Solids;

use super::*;

const ON_TABLE: Vec3 = Vec3::new(0.0, 0.97, -0.6);
const CASE: &str = r#"things: [("flight_case", (at: Xyz(0.0, 0.0, -0.6)))],"#;

fn kinds() -> Vec<String> {
    built_in().names_in("things").map(String::from).collect()
}

impl Player {
    /// From above the shoulder.
    fn throw(&mut self, side: Side, velocity: Vec3) {
        self.hand_to(side, self.feet() + Vec3::new(0.0, 1.45, 0.2));
        self.shift_hand(side, velocity * 0.1, 0.1);
        self.controls.hands[side].grip = 0.0;
        self.step();
    }
}

#[test]
fn every_kind_is_taken_in_either_hand_and_comes_to_rest_on_the_floor_or_breaks() {
    assert!(kinds().len() >= 15);
    for (kind, side) in kinds().iter().zip(Side::BOTH.into_iter().cycle()) {
        let mut player = among(TABLE, &on_table(kind));
        player.controls.hands[side.other()].tracked = false;
        player.run(3.0);
        assert_eq!(player.dormant(), 1);
        player.close_on(side, ON_TABLE);
        assert!(player.holds(side, kind), "{kind}");
        player.hand_to(side, Vec3::new(0.6, 1.5, 0.3));
        player.run(0.5);
        assert_at(player.now.hand(side).pose.pos, player.real_hand(side), 0.01);
        player.grip(side, false);
        player.run(6.0);
        let breaks = built_in().text(&format!("things/{kind}.ron")).unwrap().contains("breaks_at");
        assert_eq!(player.thing(kind).is_none(), breaks, "{kind}");
        if let Some(thing) = player.thing(kind) {
            assert!(
                (-0.02..0.9).contains(&thing.pose.pos.y) && thing.vel.length() < 0.05,
                "{thing:?}"
            );
        }
    }
}

#[test]
fn a_bottle_that_is_set_down_is_whole_and_not_heard_across_a_room() {
    let mut player = among(TABLE, &on_table("bottle"));
    player.close_on(Side::Right, ON_TABLE);
    player.shift_hand(Side::Right, Vec3::new(0.3, 0.12, 0.0), 0.5);
    player.run(0.4);
    player.grip(Side::Right, false);
    player.run(4.0);
    assert!(player.thing("bottle").unwrap().pose.pos.y > 0.88);
    assert!(player.take("noise").iter().all(|it| number(&it["range"]) <= 5.0));
}

#[test]
fn whatever_is_dropped_on_open_floor_stays_there() {
    let mut player = Player::at_hz(30.0);
    for (nth, kind) in kinds().iter().chain(&vec!["keycard".into(); 6]).enumerate() {
        let pos = Vec3::new(nth as f32 * 1.1 - 14.0, 0.3 + 0.07 * nth as f32, -3.0);
        player.command(GameCommand::Prop { kind: kind.as_str().into(), pos });
    }
    player.run(7.0);
    let lying: Vec<_> = player.now.items.iter().map(|it| it.pose).collect();
    player.run(12.0);
    assert!(lying.len() > 20 && player.now.items.iter().map(|it| it.pose).eq(lying));
}

#[test]
fn each_material_has_its_own_sound() {
    let knock = |kind: &str| {
        let mut player = Player::new();
        player.command(GameCommand::Prop { kind: kind.into(), pos: Vec3::new(0.0, 0.4, -2.0) });
        player.run(1.0);
        let events = player.take_events();
        let mut types = events.iter().filter_map(|it| it["type"].as_str());
        types.find(|it| it.starts_with("knock")).map(String::from)
    };
    let sounds: BTreeSet<_> =
        ["bottle", "mug", "can", "cone", "stool", "book"].into_iter().filter_map(knock).collect();
    assert_eq!(sounds.len(), 6, "{sounds:?}");
}

#[test]
fn a_thrown_bottle_breaks_and_draws_a_guard_to_where_it_fell() {
    let mut player = among(TABLE, &on_table("bottle"));
    player.post("patrol", Vec3::new(9.0, 0.0, -7.0), -90.0);
    player.close_on(Side::Right, ON_TABLE);
    player.throw(Side::Right, Vec3::new(0.0, 2.5, -7.0));
    player.run_until(4.0, |now| now.items.is_empty());
    let fell = vector(&player.take("break_glass")[0]["pos"]);
    player.run_until(3.0, is_roused);
    assert!(fell.z < -4.0);
    assert_at(player.guard().focus.unwrap(), fell, 2.0);
}

#[test]
fn a_thrown_hammer_hurts_more_than_a_can_and_falls_at_the_guards_feet() {
    let [can, hammer] = ["can", "hammer"].map(|kind| {
        let mut player = among(TABLE, &on_table(kind));
        player.post_blind(ahead(2.2), FACING);
        player.close_on(Side::Left, ON_TABLE);
        player.throw(Side::Left, Vec3::new(0.0, 0.5, -8.0));
        player.run(2.0);
        assert!(player.thing(kind).unwrap().pose.pos.z > -2.6);
        number(&player.take("hit")[0]["damage"])
    });
    assert!(hammer > can, "{hammer} {can}");
}

#[test]
fn a_round_breaks_a_jar_and_sends_a_can_flying() {
    for (kind, is_left) in [("jar", false), ("can", true)] {
        let level = format!(r#"things: [("{kind}", (at: Xyz(0.0, 0.0, -3.0)))],"#);
        let mut shooter = Shooter::from_start(start_with(&level), "pistol");
        shooter.shoot(|_| Vec3::new(0.0, 0.06, -3.0));
        shooter.run(2.0);
        assert_eq!(shooter.thing(kind).map(|it| it.pose.pos.z < -3.5), is_left.then_some(true));
    }
}

#[test]
fn a_walk_kicks_a_bucket_and_a_creep_does_not() {
    for (stick, is_kicked) in [(1.0, true), (0.3, false)] {
        let mut player = among("", r#"things: [("bucket", (at: Xyz(0.1, 0.0, -2.0)))],"#);
        player.controls.movement = Vec2::Y * stick;
        player.run_until(9.0, |now| now.player.pos.z < -3.0);
        assert_eq!(player.dormant() == 0, is_kicked);
    }
}

#[test]
fn one_hand_drags_a_heavy_case_and_two_lift_it() {
    let mut player = among("", CASE);
    player.close_on(Side::Right, Vec3::new(0.38, 0.3, -0.6));
    player.hand_to(Side::Right, Vec3::new(0.3, 0.75, -0.3));
    player.controls.movement = Vec2::X;
    player.run(3.0);
    let case = player.thing("flight_case").unwrap().pose.pos;
    assert!(player.pace() < 1.4 && case.x > 3.0 && case.y < 0.4, "{} {case}", player.pace());
    assert!(has_event(&mut player, "scrape"));

    player.controls.movement = Vec2::ZERO;
    player.run(0.5);
    player.close_on(Side::Left, player.thing("flight_case").unwrap().pose.pos + Vec3::Y * 0.1);
    for side in Side::BOTH {
        let out = if side == Side::Left { -0.35 } else { 0.35 };
        player.hand_to(side, player.feet() + Vec3::new(out, 1.2, -0.5));
    }
    player.run(0.5);
    assert!(Side::BOTH.iter().all(|&side| player.holds(side, "flight_case")));
    assert_near(player.thing("flight_case").unwrap().pose.pos.y, 0.8, 0.15);
}

#[test]
fn the_levels_are_strewn_with_things_that_rest_on_something_and_the_tower_has_ten_kinds() {
    for level in built_in().names_in("levels").filter(|it| *it != "flat").chain(["endless-1"]) {
        let mut player = Player::on_level(level);
        let world = player.game.world_mut();
        let kinds: BTreeSet<_> =
            world.query::<&Dormant>().iter(world).map(|it| it.0.clone()).collect();
        assert!(kinds.len() >= if level == "tower" { 10 } else { 6 }, "{level}: {kinds:?}");
        let misplaced = |solids: Solids, things: Query<(&Dormant, &Pose)>| {
            let floor = |pos: Vec3| solids.ray(pos + Vec3::Y * 0.06, Vec3::NEG_Y * 0.09);
            let is_astray = |pos: Vec3| floor(pos).is_none_or(|it| it.distance < 0.04);
            // The cards are in drawers.
            let each = things.iter().filter(|it| &*it.0.0 != "keycard" && is_astray(it.1.pos));
            each.map(|(it, pose)| format!("{} at {}", it.0, pose.pos)).collect::<Vec<_>>()
        };
        assert_eq!(world.run_system_once(misplaced).unwrap(), [""; 0], "{level}");
    }
}

#[test]
fn a_walk_into_a_heavy_case_is_slowed_and_shoves_it() {
    let mut player = among("", r#"things: [("flight_case", (at: Xyz(0.0, 0.0, -3.0)))],"#);
    player.controls.movement = Vec2::Y;
    let frames = player.snapshots_for(3.0);
    let case = |now: &Snapshot| now.items[0].pose.pos;
    assert!(frames.iter().all(|now| horizontal(case(now) - now.player.pos).length() > 0.25));
    assert!(
        case(&player.now).z < -4.0 && player.pace() < 2.0,
        "{} {}",
        case(&player.now),
        player.pace()
    );
    assert!(
        frames.iter().filter(|now| case(now).z < -3.6).all(|now| now.player.vel.length() < 2.0)
    );
    assert!(has_event(&mut player, "scrape"));
}

#[test]
fn a_card_rides_in_a_holster_and_is_drawn_by_the_other_hand_but_a_bucket_does_not_fit() {
    for (kind, fits) in [("keycard", true), ("hammer", true), ("bucket", false)] {
        let mut player = among(TABLE, &on_table(kind));
        player.close_on(Side::Right, ON_TABLE);
        player.hand_to(Side::Right, player.now.player.holsters[0]);
        player.run(0.3);
        player.grip(Side::Right, false);
        player.walk_to(Vec3::Z * 6.0);
        player.run(0.5);
        player.close_on(Side::Left, player.now.player.holsters[0]);
        assert_eq!(player.holds(Side::Left, kind), fits, "{kind}");
    }
}
