//! Raising the alarm, and what it then does.

use parapet_core::{
    authority::Verdict,
    security::{Report, ReportKind},
};

use super::*;

const PANEL_AT: Vec3 = vec3(12.0, 1.4, -14.0);
const DOOR: &str =
    r#"mechanisms: [(kind: "door", spot: (at: Xyz(20.0, 0.0, 20.0)), needs: [NoAlarm])],"#;

fn system(has_panel: bool) -> String {
    let panels = if has_panel { format!("(at: {})", xyz(PANEL_AT)) } else { String::new() };
    format!(
        r#"alarm: (panels: [{panels}], help: [
            [(kind: "patrol", post: (at: Xyz(-30.0, 0.0, 0.0)))],
            [(kind: "drone", post: (at: Xyz(0.0, 9.0, 60.0)))],
        ]),"#
    )
}

fn seen(has_panel: bool) -> Shooter {
    let fields = [&guards(&[("patrol", ahead(12.0), FACING)]), &system(has_panel), DOOR, MISSION];
    let mut shooter = armed("", &fields, "pistol");
    shooter.run_until(5.0, is(Alert::Fighting));
    shooter
}

fn is_sounding(now: &Snapshot) -> bool {
    alarm(now) >= 2
}

#[test]
fn a_guard_runs_to_a_panel_and_then_doors_lock_and_help_comes() {
    let mut shooter = seen(true);
    assert!(!shooter.mechanism("door").locked);
    shooter.run_until(12.0, is_sounding);
    assert!(shooter.guard().pos.distance(PANEL_AT) < 2.0);
    shooter.step();
    assert!(shooter.mechanism("door").locked && shooter.now.guards.len() == 1);
    shooter.run_until(20.0, |now| now.guards.get(1).is_some_and(|it| it.state == Alert::Fighting));
}

#[test]
fn with_no_panel_or_a_broken_one_it_makes_a_long_call_that_shows() {
    for has_panel in [false, true] {
        let mut shooter = seen(has_panel);
        if has_panel {
            shooter.shoot(|now| device(now, "panel").pos);
        }
        let mut calling = 0.0;
        let dt = shooter.dt();
        shooter.run_until(15.0, |now| {
            calling += dt * f32::from(now.guards[0].activity == Activity::Radioing);
            is_sounding(now)
        });
        assert!(calling > 4.9 && shooter.guard().pos.distance(PANEL_AT) > 8.0, "{calling}");
    }
}

#[test]
fn a_guard_who_is_stopped_on_the_way_raises_nothing() {
    let mut shooter = seen(false);
    shooter.player.run(4.0);
    shooter.shoot(head_of(0));
    shooter.player.run(20.0);
    assert_eq!(shooter.guard().state, Alert::Dead);
    assert!(!is_sounding(&shooter.now) && shooter.now.guards.len() == 1);
}

#[test]
fn it_rises_to_lockdown_while_the_player_is_in_sight_and_falls_only_to_caution() {
    let mut shooter = seen(false);
    shooter.run_until(60.0, |now| alarm(now) == 3);
    shooter.run_until(8.0, |now| now.guards.len() == 3);
    shooter.move_to(FAR_AWAY * 3.0);
    shooter.run_until(60.0, |now| !is_sounding(now));
    shooter.player.run(100.0);
    assert_eq!((alarm(&shooter.now), shooter.mechanism("door").locked), (1, false));
}

#[test]
fn a_retry_ends_it_and_sends_the_help_away() {
    let fields = [&guards(&[("patrol", ahead(12.0), FACING)]), &system(false), MISSION].concat();
    let mut player = Player::from_start(floor_with("", &fields), SLOW_HZ);
    player.run_until(90.0, has("retry"));
    assert!(count(&player.take_events(), "siren") > 0);
    player.run(0.2);
    assert_eq!(
        (alarm(&player.now), player.now.guards.len(), player.guard().state),
        (0, 1, Alert::Calm)
    );
}

#[test]
fn each_alarm_brings_the_next_squad_and_none_is_promised_after_the_last() {
    let beam = "beams: [(Xyz(-2.0, 1.0, -1.0), Xyz(2.0, 1.0, -1.0))],";
    let mut player = scene("", &[beam, &system(false), MISSION]);
    for (help, is_promised) in [(1, true), (2, true), (2, false)] {
        player.take_events();
        player.move_to(Vec3::ZERO);
        player.walk_to(ahead(2.0));
        player.move_to(FAR_AWAY * 3.0);
        assert!(is_sounding(&player.now));
        player.run_until(60.0, |now| !is_sounding(now));
        assert_eq!(player.now.guards.len(), help);
        assert_eq!(player.notices().iter().any(|it| it.contains("help is coming")), is_promised);
    }
}

#[test]
fn a_dart_stops_a_guard_who_is_calling_or_running_to_a_panel() {
    for has_panel in [false, true] {
        let fields = [&guards(&[("patrol", ahead(12.0), FACING)]), &system(has_panel), MISSION];
        let mut shooter = armed("", &fields, "dart_gun");
        if has_panel {
            shooter.run_until(15.0, |now| now.guards[0].pos.distance(PANEL_AT) < 2.0);
        } else {
            shooter.run_until(15.0, |now| alarm(now) == 1);
            shooter.run_until(5.0, |now| now.guards[0].activity == Activity::Radioing);
            shooter.player.run(2.0);
        }
        shooter.shoot(chest_of(0));
        assert_eq!(shooter.time_until(10.0, is_sounding), None, "{has_panel}");
        assert_eq!(shooter.guard().state, Alert::Unconscious);
    }
}

#[test]
fn a_door_that_was_held_open_as_it_locked_shuts_once_it_is_clear() {
    let door =
        r#"mechanisms: [(kind: "door", spot: (at: Xyz(-0.6, 0.0, -5.0)), needs: [NoAlarm])],"#;
    let beam = "beams: [(Xyz(-2.0, 1.0, 9.0), Xyz(2.0, 1.0, 9.0))],";
    let mut player = scene("", &[door, beam, "alarm: (),", MISSION]);
    player.walk_to(ahead(5.4));
    let doorway = player.now.player.pos;
    player.move_to(Vec3::Z * 9.0);
    player.run_until(1.0, is_sounding);
    player.move_to(doorway);
    player.run(2.0);
    let held = player.mechanism("door");
    assert!(held.locked && held.position.abs() > 0.2, "{held:?}");
    player.walk_to(ahead(9.0));
    player.run(4.0);
    assert!(is_sounding(&player.now));
    assert_eq!(player.mechanism("door").position, 0.0);
}

#[test]
fn a_door_stays_open_in_an_alarm_for_as_long_as_a_hand_is_on_its_handle() {
    let door =
        r#"mechanisms: [(kind: "door", spot: (at: Xyz(-0.9, 0.0, -0.6)), needs: [NoAlarm])],"#;
    let mut player = scene("", &[door, "alarm: (),", MISSION]);
    player.take_handle(Side::Right, "door");
    player.shift_hand(Side::Right, Vec3::NEG_Z * 0.4, 0.5);
    let report = Report { kind: ReportKind::Intruder, place: Vec3::ZERO };
    player.game.world_mut().write_message(report);
    player.run(5.0);
    let held = player.mechanism("door");
    assert!(held.locked && held.position.abs() > 0.15, "{held:?}");
    player.grip(Side::Right, false);
    player.shift_hand(Side::Right, Vec3::Z * 0.8, 0.3);
    player.run(1.5);
    assert_eq!(player.mechanism("door").position, 0.0);
}

#[test]
fn a_door_that_an_alarm_shuts_rests_against_a_shaky_open_hand_until_it_is_withdrawn() {
    let door =
        r#"mechanisms: [(kind: "door", spot: (at: Xyz(-0.9, 0.0, -0.3)), needs: [NoAlarm])],"#;
    let mut player = scene("", &[door, "alarm: (),", MISSION]);
    let mechanism = player.mechanism("door").id;
    player.game.world_mut().write_message(Verdict::Driven { mechanism, position: 1.0, goal: 1.0 });
    player.run(0.1);
    let hand = player.now.player.right.pose.pos;
    player.shift_hand(Side::Right, vec3(-0.1, 1.3, -0.6) - hand, 0.5);
    let report = Report { kind: ReportKind::Intruder, place: Vec3::ZERO };
    player.game.world_mut().write_message(report);
    player.run(2.0);
    let stopped = player.mechanism("door").position;
    assert!((0.1..0.5).contains(&stopped), "{stopped}");
    for nth in 0..40 {
        player.shift_hand(Side::Right, Vec3::Z * [0.004, -0.004][nth % 2], 0.1);
        let position = player.mechanism("door").position;
        assert!((position - stopped).abs() < 0.01, "from {stopped} to {position}");
    }
    for _ in 0..5 {
        // A glitch in tracking, after which the hand's pose is in doubt.
        for jump in [0.06, -0.06] {
            player.controls.hands.right.pose.pos.z += jump;
            player.step();
        }
        player.run(0.5);
        let position = player.mechanism("door").position;
        assert!((position - stopped).abs() < 0.05, "from {stopped} to {position}");
    }
    player.shift_hand(Side::Left, Vec3::Z * 0.3, 0.3);
    player.shift_hand(Side::Right, Vec3::Z * 0.7, 0.7);
    player.run(1.5);
    assert_eq!(player.mechanism("door").position, 0.0);
}
