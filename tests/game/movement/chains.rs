//! Momentum from one move into the next.

use super::*;

const SPEED: f32 = 13.0;

/// Steps until the mode is `next`, and checks that the speed along −Z came through the frame in
/// which it changed.
#[track_caller]
fn hand_over(player: &mut Player, next: Mode) {
    assert_ne!(player.mode(), next);
    for _ in 0..player.frames_in(10.0) {
        let before = -player.velocity().z;
        player.step();
        if player.mode() == next {
            let after = -player.velocity().z;
            assert!(
                before > 4.0 && after > 0.95 * before,
                "into {next:?}: {before} became {after}"
            );
            return;
        }
    }
    panic!("{next:?} never came: {:?}", player.now.player);
}

#[test]
fn speed_carries_between_every_two_moves_in_the_air() {
    let moves = [
        (Mode::Air, None),
        (Mode::Glide, Some(Action::Glide)),
        (Mode::Hover, Some(Action::Hover)),
        (Mode::Grapple, Some(Action::Grapple)),
    ];
    for (first, begins) in moves {
        for (second, follows) in moves.into_iter().filter(|(mode, _)| *mode != first) {
            let mut player = Player::new();
            player.command(GameCommand::Node(Vec3::new(0.0, 115.0, -20.0)));
            player.launch(Vec3::Y * 100.0, Vec3::NEG_Z * SPEED);
            player.controls.held.extend(begins);
            player.run(0.2);
            assert_eq!(player.mode(), first);
            player.controls.held = follows.into_iter().collect();
            hand_over(&mut player, second);
        }
    }
}

#[test]
fn speed_carries_from_the_air_onto_the_ground_a_slide_or_a_wall_and_off_again() {
    for flight in [None, Some(Action::Glide), Some(Action::Grapple)] {
        for surface in [Mode::Ground, Mode::Slide, Mode::Wall] {
            let mut player = Player::new();
            player.command(GameCommand::Node(Vec3::new(0.0, 8.0, -30.0)));
            player.launch(Vec3::Y * 0.8, Vec3::NEG_Z * SPEED);
            player.controls.movement = Vec2::Y;
            player.controls.held.extend(flight);
            player.run(0.1);
            player.controls.held.retain(|&held| held == Action::Glide && surface != Mode::Wall);
            match surface {
                Mode::Wall => player.add_box(Vec3::new(0.4, 0.0, -99.0), Vec3::new(2.0, 9.0, 0.0)),
                Mode::Slide => player.hold(Action::Crouch),
                _ => {}
            }
            hand_over(&mut player, surface);
            player.run(0.1);
            assert!(player.ground_speed() > SPEED - 2.0, "{flight:?} into {surface:?}");
            player.controls.held = [Action::Jump].into();
            hand_over(&mut player, Mode::Air);
        }
    }
}

#[test]
fn a_sprint_carries_into_a_slide_and_a_slide_back_into_a_run() {
    let mut player = Player::new();
    player.sprint_up();
    player.hold(Action::Crouch);
    hand_over(&mut player, Mode::Slide);
    player.run(0.4);
    player.release(Action::Crouch);
    hand_over(&mut player, Mode::Ground);
}

#[test]
fn a_fall_becomes_a_gliders_speed() {
    let mut player = Player::new();
    player.launch(Vec3::Y * 500.0, Vec3::new(0.0, -25.0, -3.0));
    player.hold(Action::Glide);
    player.run(2.0);
    assert!(player.ground_speed() > 25.0 && player.velocity().y > -1.0);
}
