//! Each kind of goal, checkpoints and the score.

use parapet_core::Alert;

use super::*;
use crate::guards::scene::tough_player;

const TWO_CONSOLES: &str =
    "consoles: [(at: Xyz(0.0, 0.0, -0.7)), (at: Xyz(10.0, 0.0, -0.7))], takes: Seconds(2.0)";

#[test]
fn the_core_is_locked_until_its_turn_and_wins_when_it_is_carried_to_its_place() {
    let mut player = Player::from_start(on_mission(&[REACH, TAKE, DELIVER]), 60.0);
    player.walk_to(Vec3::X * 8.0);
    assert!(player.now.items.is_empty() && player.mission().number == 1);
    player.walk_to(Vec3::NEG_Z * 6.0);
    player.walk_to(Vec3::new(-0.7, 0.0, -0.8));
    assert_eq!(player.mission().goals, [player.core().pose.pos]);
    player.take_core();
    assert_eq!((player.mission().number, &player.mission().goals[..]), (3, &[Vec3::X * 8.0][..]));
    player.walk_to(Vec3::new(-0.7, 0.0, 0.5));
    player.walk_to(Vec3::X * 7.0);
    assert_at(player.core().pose.pos, player.now.player.left.pose.pos, 1e-3);
    assert_eq!(player.mission().state, Standing::Won);
    assert!(player.now.panel.is_some(), "the debrief opens");
    let events = player.take_events();
    assert_eq!(["objective", "mission_won"].map(|kind| count(&events, kind)), [2, 1]);
    let time = player.mission().score.seconds;
    player.run(1.0);
    assert!(player.mission().score.seconds == time && time > 10.0);
}

#[test]
fn the_core_fills_a_hand_and_goes_in_no_pouch_or_holster() {
    let mut player = Player::from_start(on_mission(&[TAKE, DELIVER]), 60.0);
    for place in
        [|now: &parapet::PlayerState| now.pouch, |now: &parapet::PlayerState| now.holsters[0]]
    {
        player.take_core();
        assert_eq!(player.now.player.left.holding, Some(player.core().id));
        player.put_hand(Side::Left, place(&player.now.player));
        player.run(0.5);
        player.controls.hands.left.grip = 0.0;
        player.run(3.0);
        assert!(player.core().pose.pos.y < 0.3);
        assert_eq!(player.mission().goals, [player.core().pose.pos], "it is marked where it lies");
    }
    player.move_to(Vec3::X * 8.0);
    player.run(0.5);
    assert_eq!(player.mission().state, Standing::Running);
}

#[test]
fn a_console_takes_its_time_under_a_hand_and_resets_if_the_other_is_not_done_soon_enough() {
    let mut player = Player::from_start(
        on_mission(&[&format!("Work({TWO_CONSOLES}, lasts: Seconds(5.0))")]),
        60.0,
    );
    player.run(1.0);
    let work = |player: &mut Player, nth: usize| {
        player.move_to(Vec3::X * 10.0 * nth as f32);
        assert_eq!(player.mission().consoles[nth].progress, 0.0);
        player.put_hand(Side::Right, player.mission().consoles[nth].pos);
        let is_done = |now: &parapet::Snapshot| {
            now.mission.as_ref().unwrap().consoles.get(nth).is_none_or(|it| it.progress == 1.0)
        };
        assert_near(player.time_until(3.0, is_done).unwrap(), 1.9, 0.1);
        player.controls.hands = parapet_core::Controls::default().hands;
        player.controls.hands.right.pose.pos.z = 0.3;
        player.controls.hands.left.pose.pos.z = 0.3;
    };
    player.controls.hands.right.pose.pos.z = 0.3;
    work(&mut player, 0);
    assert_eq!(player.mission().goals.len(), 1);
    player.run(5.2);
    assert_eq!(
        (count(&player.take_events(), "console_reset"), player.mission().goals.len()),
        (1, 2)
    );
    work(&mut player, 1);
    work(&mut player, 0);
    assert_eq!(player.mission().state, Standing::Won);
}

#[test]
fn a_fight_sounds_the_siren_only_while_there_is_an_alarm_to_cut() {
    for is_alarm in [true, false] {
        let goal = format!("Work({TWO_CONSOLES}, is_alarm: {is_alarm})");
        let mut player = tough_player(on_mission(&[&goal]));
        player.post("patrol", Vec3::new(0.0, 0.0, 6.0), 0.0);
        player.run_until(5.0, |now| now.guards[0].state == Alert::Fighting);
        let sounded = player.time_until(13.0, |now| count(&now.events, "siren") > 0);
        assert_eq!(sounded.is_some(), is_alarm);
        assert_eq!(player.mission().alarm, 1 + u8::from(is_alarm));
    }
}

#[test]
fn going_down_returns_to_the_last_checkpoint_with_the_objectives_and_the_score_kept() {
    let checkpoint = Vec3::new(3.0, 0.0, -6.0);
    let text =
        mission_text(&[REACH, TAKE], "checkpoints: [(Metres(4.0), (at: Xyz(3.0, 0.0, -6.0)))]");
    let mut player = Player::from_start(floor_with("", &text), 30.0);
    player.move_to(Vec3::NEG_Z * 6.0);
    player.command(GameCommand::Give { side: Side::Right, gun: "pistol".into() });
    player.controls.hands.right.grip = 1.0;
    for pull in [0.0, 1.0, 0.0, 1.0] {
        player.controls.hands.right.trigger = pull;
        player.run(0.4);
    }
    player.move_to(Vec3::NEG_Z * 100.0);
    player.post("patrol", Vec3::NEG_Z * 104.0, 180.0);
    player.run_until(30.0, |now| now.mission.as_ref().unwrap().state == Standing::Lost);
    player.run(4.0);
    assert_at(player.feet(), checkpoint, 0.01);
    let MissionState { state, number, score, .. } = *player.mission();
    assert_eq!((state, number, score.seen, score.shots), (Standing::Running, 2, 1, 2));
    player.move_to(Vec3::Z * 50.0);
    player.command(GameCommand::ToCheckpoint);
    player.step();
    assert!(player.feet().distance(checkpoint) < 0.01 && player.now.player.fade > 0.9);
}

#[test]
fn nobody_leaves_from_the_floor_under_the_place() {
    for (height, standing) in [(3.0, Standing::Running), (0.5, Standing::Won)] {
        let goal = format!("Leave(at: Xyz(0.0, {height:.1}, 0.0), radius: Metres(5.0))");
        let mut player = Player::from_start(on_mission(&[&goal]), 60.0);
        player.run(0.5);
        assert_eq!(player.mission().state, standing);
    }
}
