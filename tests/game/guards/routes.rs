//! Routes are found from a level's geometry, and a real courier can follow them.

use std::{collections::BTreeMap, sync::Arc};

use bevy::math::bounding::Aabb3d;
use parapet_autopilot::{Autopilot, AutopilotTuning, Next, Outcome, Pace, Pilot};
use parapet_core::{data::Tuning, guard::GuardPlacement, units::Metres};
use parapet_guards::{Link, MapJob, Mapper, Move, MoveLimits, Route, Step};

use super::{links::*, prelude::*};

const HZ: f64 = 45.0;

pub fn map_round(player: &mut Player, centre: Vec3, half_size: Vec3) -> Arc<MapJob> {
    let start = |In(area): In<Aabb3d>, mapper: Mapper| mapper.start([area]).remove(0);
    player.game.world_mut().run_system_cached_with(start, Aabb3d::new(centre, half_size)).unwrap()
}

fn route(player: &mut Player, from: Vec3, to: Vec3, moves: &MoveLimits) -> Route {
    let job = map_round(player, from, Vec3::splat(30.0));
    job.wait().unwrap().route(from, to, moves).unwrap()
}

fn route_on(start: Start, from: Vec3, to: Vec3) -> Route {
    route(&mut Player::from_start(start, HZ), from, to, &MoveLimits::COURIER)
}

fn moves_of(route: &Route) -> Vec<Move> {
    let by = |step: &Step| if let Step::Link(link) = step { Some(link.by) } else { None };
    route.steps.iter().filter_map(by).collect()
}

async fn climb_ladder(pilot: &mut Pilot, link: &Link) -> Outcome {
    pilot.walk(&[link.from]).await?;
    pilot.head_along(pilot.to(link.to));
    pilot.step_for(0.5).await?;
    let attempt = pilot.attempt("climbing a ladder", 30.0);
    for grip in [0.0].into_iter().chain(std::iter::repeat(1.0)) {
        pilot.keep_trying(&attempt)?;
        if pilot.pos().y > link.to.y - 0.1 {
            break;
        }
        let reach = |controls: &mut parapet_core::Controls| {
            controls.hands.right.pose.pos = controls.head * Vec3::new(0.0, -0.15, -0.1);
            controls.hands.right.grip = grip;
        };
        pilot.step_with(0.2, reach).await?;
    }
    pilot.fall_to(link.to).await
}

async fn take(pilot: &mut Pilot, link: &Link) -> Outcome {
    let way = horizontal(link.to - link.from).normalize();
    match link.by {
        Move::Drop => pilot.drop_down(link.edge, link.to).await,
        Move::Jump | Move::JumpToLedge => {
            pilot.go(&[link.run_up]).await?;
            pilot.jump(link.edge - way * 0.1, link.to).await
        }
        Move::Vault => {
            pilot.run_up(Pace::Walk, link.edge - way * 0.1).await?;
            pilot.take_off().await?;
            pilot.hold(Action::Jump, false);
            while pilot.me().mode == Mode::Vault {
                pilot.step_frame().await?;
            }
            pilot.fall_to(link.to).await
        }
        Move::Climb => pilot.climb(link.to).await,
        Move::Ladder => climb_ladder(pilot, link).await,
    }
}

/// By the controls alone.
fn follow(player: &mut Player, from: Vec3, steps: Vec<Step>) -> Outcome {
    player.controls = default();
    player.run(0.1);
    player.launch(from, Vec3::ZERO);
    player.run(0.6);
    let tuning = AutopilotTuning::load(player.game.world_mut().resource()).unwrap();
    let mut autopilot = Autopilot::new(tuning, async move |mut pilot| {
        for step in &steps {
            match step {
                Step::Walk(to) => pilot.go(&[*to]).await?,
                Step::Link(link) => take(&mut pilot, link).await?,
            }
        }
        Ok(())
    });
    loop {
        match autopilot.next_controls(HZ.recip(), || player.now.clone()) {
            Next::Controls(controls) => player.controls = controls,
            Next::Finished(outcome) => return outcome,
        }
        player.step();
    }
}

#[test]
fn a_courier_follows_a_route_over_each_kind_of_link_unhurt() {
    for Course { by, start, from, to } in courses() {
        let mut player = Player::from_start(start, HZ);
        let (route, health) =
            (route(&mut player, from, to, &MoveLimits::COURIER), player.now.player.health);
        assert_eq!((moves_of(&route), route.is_complete), (vec![by], true));
        follow(&mut player, from, route.steps).unwrap_or_else(|stuck| panic!("{by:?}: {stuck}"));
        assert_at(player.feet(), to, 0.4);
        assert_eq!(player.now.player.health, health);
        assert_eq!(player.take("vault").len(), usize::from(by == Move::Vault), "{by:?}");
    }
}

#[test]
fn a_route_keeps_to_the_moves_that_it_is_allowed() {
    for Course { by, start, from, to } in courses() {
        let (mut moves, short) = (MoveLimits::COURIER, Metres(1.0));
        match by {
            Move::Drop => moves.drop = short,
            Move::Jump => moves.jump = short,
            Move::Vault => (moves.vault, moves.climb) = (short, short),
            Move::Climb | Move::JumpToLedge => moves.climb = short,
            Move::Ladder => moves.ladder = short,
        }
        let route = route(&mut Player::from_start(start, HZ), from, to, &moves);
        assert_eq!((moves_of(&route), route.is_complete), (vec![], false), "{by:?}");
    }
}

#[test]
fn no_link_asks_for_more_than_a_courier_can_do() {
    let pane = "(at: Xyz(0.0, 22.0, -10.0), size: Xyz(30.0, 12.0, 0.04), surface: Glass),";
    let no_run_up = block(-1.0, 1.0, 20.0, 2.0) + &block(8.0, 26.0, 20.0, 8.0);
    for (fault, blocks, from, to) in [
        ("too wide", roofs(10.0, 0.0), 20.0, 20.0),
        ("too short a run-up", no_run_up, 20.0, 20.0),
        ("glass in the way", roofs(4.0, 0.0) + pane, 20.0, 20.0),
        ("too high", block(8.0, 26.0, 5.0, 8.0), 0.0, 5.0),
        ("a fall that hurts", block(-6.0, 8.0, 20.0, 8.0), 20.0, 0.0),
    ] {
        let route = route_on(floor_with(&blocks, ""), Vec3::Y * from, ahead(20.0).with_y(to));
        assert!(!route.is_complete, "{fault}");
    }
}

#[test]
fn links_follow_the_couriers_own_tuning() {
    let weak = [("jump_speed", "MetresPerSecond(3.0)")];
    for Course { by, start, from, to } in courses() {
        let route = route_on(start.editing("tuning/mass_default.ron", &weak), from, to);
        let needs_jump = matches!(by, Move::Jump | Move::JumpToLedge | Move::Climb);
        assert_eq!(route.is_complete, !needs_jump, "{by:?}");
    }
}

#[test]
fn a_route_vaults_a_long_wall_and_goes_round_a_short_one() {
    for (width, moves) in [(30.0, vec![Move::Vault]), (2.0, vec![])] {
        let start = floor_with(&block(5.0, 5.3, 1.0, width), "");
        assert_eq!(moves_of(&route_on(start, Vec3::ZERO, ahead(10.0))), moves);
    }
}

#[test]
fn a_courier_can_take_links_from_all_over_the_contracts() {
    let mut failures = Vec::new();
    for (level, centre, half_size) in [
        ("tower", Vec3::new(0.0, 20.0, 50.0), Vec3::new(32.0, 25.0, 85.0)),
        ("rooftops", Vec3::new(0.0, 0.0, -110.0), Vec3::new(30.0, 12.0, 130.0)),
    ] {
        let mut player = Player::from_start(Start::new(level, None).unwrap(), HZ);
        let world = player.game.world_mut();
        let mut guards = world.query_filtered::<Entity, With<GuardPlacement>>();
        for guard in guards.iter(world).collect::<Vec<_>>() {
            world.despawn(guard);
        }
        let job = map_round(&mut player, centre, half_size);
        let mut by_move = BTreeMap::<_, Vec<_>>::new();
        for link in job.wait().unwrap().links() {
            by_move.entry(link.by).or_default().push(link);
        }
        assert!(by_move.len() >= 5, "{level} has only {:?}", by_move.keys());
        for (by, links) in by_move {
            println!("{level}: {} of {by:?}", links.len());
            for &link in links.iter().step_by(links.len().div_ceil(8)) {
                if let Err(stuck) = follow(&mut player, link.from, vec![Step::Link(link.clone())]) {
                    let (from, to) = (link.from, link.to);
                    failures.push(format!(
                        "{level}, {by:?} {from} to {to}: {} {} at {}",
                        stuck.doing,
                        stuck.why,
                        player.feet()
                    ));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
