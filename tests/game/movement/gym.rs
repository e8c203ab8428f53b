//! The gym: its course, and its figures.

use std::process::Command;

use super::*;

#[test]
fn one_run_chains_eight_moves_through_the_gym_without_stopping() {
    let mut player = Player::on_level("gym");
    let (mut slowest, mut done) = (f32::MAX, Vec::<String>::new());
    player.sprint_up();
    let mut until = |player: &mut Player, reached: fn(&parapet::PlayerState) -> bool| {
        player.run_until(10.0, |now| {
            slowest = slowest.min(now.player.vel.length());
            done.extend(
                now.events.iter().filter_map(|event| event["type"].as_str().map(Into::into)),
            );
            reached(&now.player)
        });
    };
    let jump = |player: &mut Player| {
        player.hold(Action::Jump);
    };
    until(&mut player, |now| now.pos.z < -16.0);
    for _ in 0..2 {
        jump(&mut player);
        until(&mut player, |now| now.mode == Mode::Air);
        player.release(Action::Jump);
        until(&mut player, |now| now.mode == Mode::Ground);
    }
    assert!(player.ground_speed() > 9.5, "the hop added speed");
    until(&mut player, |now| now.pos.z < -41.0);
    player.hold(Action::Crouch);
    until(&mut player, |now| now.pos.z < -45.0);
    player.release(Action::Crouch);
    player.controls.movement = Vec2::new(0.05, 1.0);
    until(&mut player, |now| now.pos.z < -58.0);
    jump(&mut player);
    until(&mut player, |now| now.mode == Mode::Wall);
    player.release(Action::Jump);
    until(&mut player, |now| now.pos.z < -75.0);
    jump(&mut player);
    until(&mut player, |now| now.mode == Mode::Air);
    player.controls.head.rot = Quat::from_rotation_x(0.6);
    player.controls.movement = Vec2::Y;
    player.controls.held = [Action::Grapple].into();
    player.controls.rope = 1.0;
    until(&mut player, |now| now.pos.z < -106.0);
    player.controls.rope = 0.0;
    player.controls.held = [Action::Glide].into();
    while player.now.player.glide_power < 1.0 || player.feet().z > -140.0 {
        let to_ring = Vec3::new(0.0, 14.0, -150.0) - player.feet();
        assert!(to_ring.z < 3.0, "missed the ring: {:?}", player.now.player);
        let error = to_ring.normalize() - player.velocity().normalize();
        player.controls.pitch = (2.0 * to_ring.normalize().y + error.y).clamp(-0.9, 0.9);
        player.controls.movement = Vec2::X * (4.0 * error.x).clamp(-1.0, 1.0);
        until(&mut player, |_| true);
    }
    (player.controls.pitch, player.controls.movement) = (0.0, Vec2::Y);
    player.controls.held = [Action::Crouch].into();
    until(&mut player, |now| now.mode == Mode::Slide);

    let expected =
        ["jump", "slide", "wall_touch", "wall_jump", "grapple_hook", "wings_open", "boost", "roll"];
    let firsts = expected.map(|kind| done.iter().position(|event| event == kind).expect(kind));
    assert!(firsts.is_sorted(), "{firsts:?}");
    assert!(slowest > 5.0, "it slowed to {slowest} m/s");
}

#[test]
fn the_manual_holds_the_figures_that_the_gym_measures() {
    let output = Command::new(env!("CARGO_BIN_EXE_parapet")).arg("gym").output().unwrap();
    let figures = String::from_utf8(output.stdout).unwrap();
    let manual = include_str!("../../../docs/movement.md");
    let cells = |row: &str| row.split('|').map(|cell| cell.trim().to_owned()).collect::<Vec<_>>();
    assert!(figures.lines().count() > 20);
    for measured in figures
        .lines()
        .map(cells)
        .filter(|row| row.get(2).is_some_and(|cell| cell.parse::<f32>().is_ok()))
    {
        let written = manual.lines().map(cells).find(|row| row.get(1) == measured.get(1));
        for (measured, written) in measured.iter().zip(written.expect(&measured[1])) {
            if let Ok(measured) = measured.parse::<f32>() {
                assert_near(written.parse().unwrap(), measured, 0.01 * measured + 0.01);
            }
        }
    }
}
