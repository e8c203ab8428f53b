//! Feet and the floor.

use parapet_body::{Anatomy, BodySolver};
use parapet_core::avatar::Avatar;

use super::*;

/// The share of frames in which the left foot was planted, and how many steps it took. A planted
/// foot must not move at all.
fn watch_left_foot(player: &mut Player, seconds: f32) -> (f32, usize) {
    let (mut planted, mut steps, mut was_planted) = (0, 0, true);
    let frames = player.frames_in(seconds);
    for _ in 0..frames {
        let before = player.bone("foot_l");
        player.step();
        let (foot, body) = (player.bone("foot_l"), player.now.player.pos);
        let is_planted = foot.xz().distance(before.xz()) < 1e-4;
        assert!(foot.y > body.y + 0.07 && foot.xz().distance(body.xz()) < 0.8);
        planted += usize::from(is_planted);
        steps += usize::from(is_planted && !was_planted);
        was_planted = is_planted;
    }
    (planted as f32 / frames as f32, steps)
}

#[test]
fn feet_plant_without_sliding_in_every_gait_and_direction() {
    for (stick, held, least_planted) in [
        (Vec2::Y, None, 0.4),
        (Vec2::NEG_Y, None, 0.4),
        (Vec2::X, None, 0.4),
        (Vec2::Y, Some(Action::Crouch), 0.45),
        (Vec2::Y, Some(Action::Sprint), 0.08),
    ] {
        let mut player = standing();
        player.controls.movement = stick;
        player.controls.held.extend(held);
        player.run(2.0);
        let (planted, steps) = watch_left_foot(&mut player, 3.8);
        assert!(planted > least_planted && steps == 5, "{stick} {held:?}: {planted}, {steps}");
    }
}

#[test]
fn standing_feet_stay_put_through_a_sway_and_step_round_after_a_turn() {
    let mut player = standing();
    player.controls.head.pos.x += 0.05;
    assert_eq!(watch_left_foot(&mut player, 2.0), (1.0, 0));
    player.controls.head.rot = yawed(170.0);
    player.run(3.0);
    assert!(player.bone("foot_l").x > player.bone("foot_r").x + 0.1);
}

#[test]
fn each_foot_finds_its_own_ground() {
    let mut player = standing();
    player.command(GameCommand::Block { pos: Vec3::X * 1.05, size: Vec3::new(2.0, 0.4, 2.0) });
    player.run(1.0);
    assert_near(player.bone("foot_r").y - player.bone("foot_l").y, 0.2, 0.02);
}

#[test]
fn no_part_goes_under_the_floor_however_low_the_head_goes() {
    let mut player = standing();
    for centimetres in (12..170).rev() {
        player.controls.head.pos.y = centimetres as f32 / 100.0;
        player.run(0.03);
        for name in ["foot_l", "foot_r", "knee_l", "knee_r", "pelvis"] {
            assert!(player.bone(name).y > 0.0, "{name} with the head at {centimetres} cm");
        }
    }
}

#[test]
fn a_partner_whose_reports_stop_in_mid_stride_puts_both_feet_down() {
    let mut player = standing();
    player.controls.movement = Vec2::Y;
    player.run(1.0);
    let world = player.game.world_mut();
    let stalled = *world.query::<&Avatar>().single(world).unwrap();
    let (anatomy, mut solver) = (world.resource::<Anatomy>(), BodySolver::default());
    let behind = Pose::at(Vec3::Z);
    let earlier = Avatar { feet: behind * stalled.feet, head: behind * stalled.head, ..stalled };
    let mut body = solver.solve(&earlier, anatomy, 0.01, |_| Some(0.0));
    for _ in 0..300 {
        body = solver.solve(&stalled, anatomy, 0.01, |_| Some(0.0));
    }
    for foot in [body.legs.left.end.pos, body.legs.right.end.pos] {
        assert!(foot.y < 0.12 && foot.xz().distance(body.pelvis.pos.xz()) < 0.3, "{foot}");
    }
}
