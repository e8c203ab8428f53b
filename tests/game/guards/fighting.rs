//! How a guard fights.

use super::{geometry::Walls, prelude::*};

fn fight(kind: &str, blocks: &str, post: Vec3) -> Player {
    let mut player = tough_player(floor_with(blocks, ""));
    player.post(kind, post, FACING);
    player.run_until(8.0, is(Alert::Fighting));
    player
}

#[test]
fn it_takes_cover_low_or_tall_and_comes_out_of_it_to_shoot() {
    for cover in [
        "(at: Xyz(4.0, 0.55, -12.0), size: Xyz(3.0, 1.1, 1.0)),",
        "(at: Xyz(4.0, 1.5, -12.0), size: Xyz(2.0, 3.0, 1.0)),",
    ] {
        let mut player = fight("patrol", cover, ahead(14.0));
        let (walls, eyes) = (Walls::of(&mut player), player.now.player.head.pos);
        let is_hidden = |now: &Snapshot| walls.cut(eyes, now.guards[0].bones["head"]);
        for _ in 0..3 {
            player.run_until(6.0, |now| now.guards[0].ducking && is_hidden(now));
            player.run_until(8.0, has("guard_shot"));
            assert!(!is_hidden(&player.now) && player.guard().pos.x > 1.0);
        }
    }
}

#[test]
fn with_no_cover_it_closes_in() {
    let mut player = fight("patrol", "", ahead(28.0));
    player.run(15.0);
    assert!((5.0..17.0).contains(&player.guard().pos.length()), "{}", player.guard().pos);
}

#[test]
fn it_stops_to_reload_after_each_magazine() {
    let mut player = fight("patrol", "", ahead(10.0));
    for _ in 0..2 {
        player.run_until(20.0, |now| now.guards[0].activity == Activity::Reloading);
        assert_eq!(player.take("guard_shot").len(), 16);
        let seconds = player.time_until(5.0, |now| now.guards[0].activity != Activity::Reloading);
        assert!(seconds > Some(2.0) && player.take("guard_shot").is_empty());
    }
}

#[test]
fn every_burst_of_every_kind_is_telegraphed_by_pose_and_sound() {
    for (kind, height, burst) in [("patrol", 0.0, 4), ("marksman", 0.0, 1), ("drone", 4.0, 5)] {
        let mut player = tough_player(open_floor());
        player.post(kind, ahead(12.0).with_y(height), FACING);
        let (mut aimed_for, mut was_heard, mut allowed, mut shots) = (0.0, false, 0, 0);
        for now in player.snapshots_for(40.0) {
            if now.guards[0].activity == Activity::Aiming {
                let is_warning = |file: &str| file.contains("aim") || file.contains("charge");
                was_heard |=
                    of_type(&now.events, "sound").any(|it| is_warning(&it["file"].to_string()));
                aimed_for += player.dt();
                allowed = if aimed_for > 0.6 && was_heard { burst } else { 0 };
            } else {
                (aimed_for, was_heard) = (0.0, false);
            }
            let fired = count(&now.events, "guard_shot");
            assert!(fired <= allowed, "a {kind} fired unannounced at {}", now.time);
            (allowed, shots) = (allowed - fired, shots + fired);
        }
        assert!(shots >= 6 * burst, "a {kind} fired only {shots}");
    }
}

#[test]
fn ducking_out_of_sight_during_the_warning_stops_the_shot() {
    let mut player =
        fight("patrol", "(at: Xyz(0.0, 0.6, -1.0), size: Xyz(4.0, 1.2, 0.5)),", ahead(10.0));
    player.run_until(1.0, |now| now.guards[0].activity == Activity::Aiming);
    player.hold(Action::Crouch);
    assert_eq!(player.time_until(2.5, has("guard_shot")), None);
}

#[test]
fn it_aims_worse_at_a_fast_target() {
    let [still, walking, sprinting] = [(0.0, false), (1.0, false), (1.0, true)].map(|pace| {
        let mut player = fight("patrol", "", ahead(10.0));
        player.controls.held.extend(pace.1.then_some(Action::Sprint));
        for _ in 0..player.frames_in(80.0) {
            // Round it, at the same distance.
            let (centre, feet) = (player.guard().pos, player.feet());
            player.head_for(centre + yawed(20.0) * (feet - centre).normalize() * 10.0);
            player.controls.movement *= pace.0;
            player.step();
        }
        let events = player.take_events();
        assert!(count(&events, "guard_shot") > 60);
        count(&events, "hit") as f32 / count(&events, "guard_shot") as f32
    });
    println!("hits {still} still, {walking} walking, {sprinting} sprinting");
    assert!(still > 0.6 && walking < still && sprinting < 0.4 * still);
    assert!(sprinting > 0.02, "speed alone must not make a player safe");
}
