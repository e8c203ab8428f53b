//! Cameras and trip beams, each dodged, broken and switched off.

use parapet::Start;
use parapet_core::{authority::Verdict, mission::Mission};

use super::*;

const ALARM: &str = "alarm: (),";

fn camera() -> String {
    guards(&[("camera", vec3(0.0, 3.5, -8.0), FACING)])
}

fn beam(height: f32) -> String {
    format!("beams: [(Xyz(-2.0, {height:?}, -6.0), Xyz(2.0, {height:?}, -6.0))],")
}

#[test]
fn a_camera_sounds_the_alarm_a_moment_after_it_is_sure() {
    let mut player = scene("", &[&camera(), ALARM, MISSION]);
    player.run_until(8.0, is(Alert::Fighting));
    assert_near(player.time_until(5.0, |now| alarm(now) == 2).unwrap(), 2.5, 0.2);
    assert!(player.notices().iter().any(|it| it.starts_with("A camera") && it.contains("saw you")));
    player.run(10.0);
    assert_eq!((player.guard().pos, player.now.player.health), (vec3(0.0, 3.5, -8.0), 100000.0));
}

#[test]
fn a_camera_misses_whoever_is_under_it_or_in_the_dark() {
    let mut under = scene("", &[&camera(), ALARM, MISSION]);
    under.move_to(ahead(8.3));
    let mut dark = scene(ROOF, &[NIGHT, &camera(), ALARM, MISSION]);
    for player in [&mut under, &mut dark] {
        assert_eq!(player.time_until(20.0, is_roused), None);
    }
}

#[test]
fn a_camera_that_is_shot_in_time_raises_nothing() {
    let mut shooter = armed("", &[&camera(), ALARM, MISSION], "pistol");
    shooter.run_until(8.0, is(Alert::Fighting));
    shooter.shoot(|now| now.guards[0].pos);
    shooter.player.run(8.0);
    assert_eq!((shooter.guard().state, alarm(&shooter.now)), (Alert::Dead, 0));
}

#[test]
fn a_lever_turns_off_cameras_and_beams() {
    let mut player = scene("", &[&beam(1.0), &lever_for("security"), ALARM, MISSION]);
    player.pull_lever();
    player.post("camera", vec3(0.0, 3.5, -12.0), FACING);
    player.walk_to(vec3(1.0, 0.0, -8.0));
    player.run(10.0);
    assert_eq!((player.guard().activity, alarm(&player.now)), (Activity::Offline, 0));
}

#[test]
fn a_beam_rings_for_a_walker_or_a_sprinter_at_any_frame_rate() {
    for (hz, height, is_sprinting) in [(90.0, 1.5, false), (30.0, 0.3, true), (15.0, 1.0, true)] {
        let mut player =
            Player::from_start(floor_with("", &[&beam(height), ALARM, MISSION].concat()), hz);
        player.move_to(Vec3::Z * 8.0);
        player.controls.held.extend(is_sprinting.then_some(Action::Sprint));
        player.controls.movement = Vec2::Y;
        player.run_until(12.0, |now| now.player.pos.z < -9.0);
        assert_eq!(alarm(&player.now), 2, "{hz} Hz");
        assert!(player.notices().iter().any(|it| it.starts_with("A trip beam")));
    }
}

#[test]
fn a_high_beam_is_ducked_and_a_low_one_is_jumped() {
    let mut ducker = scene("", &[&beam(1.5), ALARM, MISSION]);
    ducker.hold(Action::Crouch);
    ducker.walk_to(ahead(8.0));
    let mut jumper = scene("", &[&beam(0.3), ALARM, MISSION]);
    jumper.sprint();
    jumper.run_until(5.0, |now| now.player.pos.z < -3.0);
    jumper.hold(Action::Jump);
    jumper.run_until(5.0, |now| now.player.pos.z < -8.0);
    assert_eq!([alarm(&ducker.now), alarm(&jumper.now)], [0, 0]);
}

#[test]
fn a_beam_dies_with_its_emitter() {
    let mut shooter = armed("", &[&beam(1.0), ALARM, MISSION], "pistol");
    shooter.shoot(|now| device(now, "beam").pos);
    shooter.walk_to(ahead(8.0));
    assert_eq!((device(&shooter.now, "beam").on, alarm(&shooter.now)), (false, 0));
}

#[test]
fn a_player_who_stands_at_a_checkpoint_after_a_retry_is_not_found_for_some_seconds() {
    for level in ["rooftops", "tower", "skyway"] {
        let mut player = Player::from_start(Start::new(level, None).unwrap(), SLOW_HZ);
        let world = player.game.world_mut();
        let checkpoints = world.query::<&Mission>().single(world).unwrap().checkpoints.clone();
        assert!(!checkpoints.is_empty());
        for (_, spot) in checkpoints {
            player.move_to(spot.at.0);
            // A retry puts every guard back at its post.
            let retry = Verdict::Retry { checkpoint: spot.into() };
            player.game.world_mut().write_message(retry);
            player.run(0.2);
            let is_found = |now: &Snapshot| now.guards.iter().any(|it| it.state == Alert::Fighting);
            assert_eq!(player.time_until(6.0, is_found), None, "{level}, at {}", spot.at.0);
        }
    }
}

#[test]
fn a_camera_is_named_even_just_after_a_guard() {
    let posts = [("camera", vec3(0.0, 3.5, -8.0), FACING), ("patrol", ahead(3.0), FACING)];
    let mut player = scene("", &[&guards(&posts), ALARM, MISSION]);
    player.run_until(6.0, is(Alert::Fighting));
    player.run(0.2);
    let sure = player.notices().into_iter().filter(|it| it.contains("saw you"));
    let witnesses: Vec<_> = sure.map(|it| it.split(' ').nth(1).unwrap().to_owned()).collect();
    assert_eq!(witnesses, ["guard", "camera"]);
}
