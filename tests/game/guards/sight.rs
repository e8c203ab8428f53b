//! What a guard sees.

use super::prelude::*;

/// Seconds for which a still player goes unknown, if under twelve.
fn time_to_know(start: Start, metres: f32, yaw: f32, act: fn(&mut Player)) -> Option<f32> {
    let mut player = Player::from_start(start, SLOW_HZ);
    act(&mut player);
    player.run(0.5);
    player.post("patrol", ahead(metres), yaw);
    let time = player.time_until(12.0, is(Alert::Fighting));
    assert!(time.is_some() || player.guard().suspicion == 0.0, "it half saw them");
    time
}

fn in_the_open(metres: f32, yaw: f32) -> Option<f32> {
    time_to_know(open_floor(), metres, yaw, |_| {})
}

#[test]
fn it_sees_within_its_cone_and_not_beside_or_behind_itself() {
    for side in [-1.0, 1.0] {
        assert!(in_the_open(6.0, FACING + side * 40.0).is_some());
        assert_eq!(in_the_open(6.0, FACING + side * 85.0), None);
    }
    assert_eq!(in_the_open(1.0, BACK_TURNED), None);
}

#[test]
fn it_sees_nothing_beyond_its_range() {
    assert!(in_the_open(30.0, FACING).is_some());
    assert_eq!(in_the_open(34.0, FACING), None);
}

#[test]
fn a_wall_hides_the_player_and_glass_does_not() {
    assert_eq!(time_to_know(open_floor(), 8.0, FACING, |it| it.add_wall(4.0, 4.0)), None);
    let through_glass = time_to_know(floor_with(&pane_at(4.0), ""), 8.0, FACING, |_| {});
    assert_eq!(through_glass.unwrap(), in_the_open(8.0, FACING).unwrap());
}

#[test]
fn suspicion_builds_over_time_and_faster_up_close() {
    let times = [3.0, 10.0, 25.0].map(|metres| in_the_open(metres, FACING).unwrap());
    assert!(times[0] > 0.3 && times.windows(2).all(|it| it[1] > 2.0 * it[0]), "{times:?}");
}

#[test]
fn crouching_buys_time_in_the_open_and_hides_behind_low_cover() {
    let crouched = time_to_know(open_floor(), 10.0, FACING, |it| it.hold(Action::Crouch));
    assert!(crouched.unwrap() > 1.4 * in_the_open(10.0, FACING).unwrap());

    let low = || floor_with("(at: Xyz(0.0, 0.6, -1.0), size: Xyz(4.0, 1.2, 0.5)),", "");
    assert!(time_to_know(low(), 10.0, FACING, |_| {}).is_some());
    assert_eq!(time_to_know(low(), 10.0, FACING, |it| it.hold(Action::Crouch)), None);
}

#[test]
fn a_glimpse_turns_its_head_and_is_then_forgotten() {
    let mut player = Player::at_hz(SLOW_HZ);
    player.post("patrol", ahead(15.0), FACING);
    player.run_until(5.0, is(Alert::Suspicious));
    player.move_to(FAR_AWAY);
    player.run_until(15.0, |now| now.guards[0].suspicion == 0.0);
    assert_eq!((player.guard().state, player.guard().pos), (Alert::Calm, ahead(15.0)));
}

#[test]
fn it_notices_a_body_once_and_not_behind_a_wall() {
    for has_wall in [false, true] {
        let mut shooter = Shooter::arm(Player::at_hz(SLOW_HZ), "pistol", Side::Right);
        shooter.post_blind(ahead(4.0), FACING);
        shooter.shoot(head_of(0));
        shooter.move_to(FAR_AWAY);
        shooter.run(3.0);
        if has_wall {
            shooter.add_wall(10.0, 10.0);
        }
        shooter.post("patrol", ahead(16.0), FACING);
        let finds = shooter.time_until(5.0, |now| now.guards[1].state == Alert::Searching);
        assert_eq!(finds.is_some(), !has_wall);
        if !has_wall {
            let body = shooter.guard().bones["chest"];
            assert_at(shooter.now.guards[1].focus.unwrap(), body, 0.5);
            shooter.run_until(40.0, |now| now.guards[1].state == Alert::Wary);
            assert_eq!(shooter.time_until(30.0, |now| now.guards[1].state != Alert::Wary), None);
        }
    }
}
