//! From a first doubt to giving up.

use super::prelude::*;

fn states(frames: &[Snapshot]) -> Vec<Alert> {
    let mut states: Vec<_> = frames.iter().map(|now| now.guards[0].state).collect();
    states.dedup();
    states
}

#[test]
fn it_stares_at_a_noise_walks_over_to_see_gives_up_and_returns_to_its_post() {
    let (mut player, post) = (Player::at_hz(SLOW_HZ), ahead(6.0));
    player.post_blind(post, 60.0);
    player.tap(Action::Jump);
    player.run_to_landing();
    player.move_to(FAR_AWAY);
    assert_at(player.guard().pos, post, 0.01);

    let frames = player.snapshots_for(25.0);
    assert_eq!(states(&frames), [Alert::Suspicious, Alert::Calm]);
    assert!(frames.iter().any(|now| now.guards[0].pos.length() < 1.5));
    assert_at(player.guard().pos, post, 0.1);
    assert_near(player.guard().heading, 60.0, 1.0);
    assert_eq!(player.guard().focus, None);
}

#[test]
fn having_lost_sight_it_searches_where_the_player_was_and_not_where_they_are() {
    let (mut player, post) = (tough_player(open_floor()), ahead(12.0));
    player.post("patrol", post, FACING);
    player.run_until(5.0, is(Alert::Fighting));
    let hideout = Vec3::new(45.0, 0.0, -20.0);
    player.move_to(hideout);

    let frames = player.snapshots_for(50.0);
    assert_eq!(states(&frames), [Alert::Fighting, Alert::Searching, Alert::Wary]);
    let guards = || frames.iter().map(|now| &now.guards[0]);
    assert!(guards().filter_map(|guard| guard.focus).all(|focus| focus.xz().length() < 0.5));
    let combing = guards().skip_while(|guard| guard.pos.length() > 1.5);
    let combing = combing.take_while(|guard| guard.state == Alert::Searching);
    let widest = largest(combing.map(|guard| guard.pos.length()));
    assert!((2.0..7.0).contains(&widest), "{widest}");
    assert_at(player.guard().pos, post, 0.1);
}

#[test]
fn a_guard_hit_by_an_unheard_shot_searches_toward_where_it_came_from() {
    let mut shooter = Shooter::new("smg");
    shooter.post_blind(ahead(20.0), 90.0);
    shooter.shoot(|now| now.guards[0].bones["pelvis"]);
    shooter.run_until(1.0, is(Alert::Searching));
    assert_at(horizontal(shooter.guard().focus.unwrap()), ahead(4.0), 1.0);
}

#[test]
fn each_change_of_state_has_a_call_of_its_own() {
    let mut player = tough_player(open_floor());
    player.post("patrol", ahead(12.0), FACING);
    let mut calls = Vec::new();
    for state in [Alert::Suspicious, Alert::Fighting, Alert::Searching, Alert::Wary] {
        player.run_until(40.0, is(state));
        let sounds = of_type(&player.now.events, "sound").map(|it| it["file"].to_string());
        calls.push(sounds.filter(|file| !file.contains("step")).take(1).collect::<String>());
        if state == Alert::Fighting {
            player.move_to(FAR_AWAY);
        }
    }
    for (call, word) in calls.iter().zip(["suspicious", "alarm", "search", "wary"]) {
        assert!(call.contains(word), "{calls:?}");
    }
}
