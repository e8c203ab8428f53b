//! The grapple and its rope.

use parapet_core::Side;

use super::*;

const NODE: Vec3 = Vec3::new(0.0, 100.0, -15.0);

/// Hooked on a level rope of about 15 m, at rest.
fn hook_level(player: &mut Player) {
    player.command(GameCommand::Node(NODE));
    player.launch(Vec3::Y * 99.0, Vec3::ZERO);
    player.hold(Action::Grapple);
    player.step();
    assert_eq!(player.mode(), Mode::Grapple);
}

/// Hanging still under the node.
fn hanging() -> Player {
    let mut player = Player::new();
    hook_level(&mut player);
    player.launch(NODE - Vec3::Y * 16.5, Vec3::ZERO);
    player.run(4.0);
    player
}

#[test]
fn it_hooks_at_once_the_node_in_range_and_in_sight_that_is_nearest_the_centre_of_view() {
    let mut player = Player::new();
    let [far, hidden, best, aside, behind] = [
        [0.0, 1.7, -45.0],
        [3.0, 1.7, -30.0],
        [-6.0, 6.0, -25.0],
        [5.0, 5.0, -5.0],
        [0.0, 3.0, 5.0],
    ]
    .map(Vec3::from);
    player.add_box(Vec3::new(1.5, 0.0, -21.0), Vec3::new(3.0, 4.0, -20.0));
    for node in [far, hidden, aside, best, behind] {
        player.command(GameCommand::Node(node));
    }
    player.step();
    assert_eq!(player.now.player.node, Some(best));
    player.hold(Action::Grapple);
    player.step();
    assert_eq!(player.now.player.rope.unwrap().node, best);
    player.release(Action::Grapple);
    player.step();
    assert_eq!(player.now.player.rope, None);
}

#[test]
fn by_setting_it_takes_the_node_that_the_empty_hand_points_at() {
    let mut player = Player::new();
    let aside = Vec3::new(-20.0, 1.2, 0.0);
    player.command(GameCommand::Node(Vec3::new(0.0, 5.0, -20.0)));
    player.command(GameCommand::Node(aside));
    player.command(GameCommand::Give { side: Side::Right, gun: "rifle".into() });
    player.set(|settings| settings.grapple_by_hand = true);
    player.controls.hands.left.pose.rot = Quat::from_euler(EulerRot::YXZ, 1.5, 1.2, 0.0);
    player.step();
    player.hold(Action::Grapple);
    player.step();
    let rope = player.now.player.rope.unwrap();
    assert_eq!((rope.node, rope.hand), (aside, Side::Left));
}

#[test]
fn every_tower_has_nodes_so_one_is_in_reach_from_the_roof() {
    let mut player = Player::on_level("rooftop");
    for _ in 0..8 {
        player.controls.head.rot *= Quat::from_rotation_y(std::f32::consts::FRAC_PI_4);
        player.step();
        assert!(player.now.player.node.is_some());
    }
}

#[test]
fn a_slack_rope_does_nothing_and_the_stick_cannot_push_on_it() {
    let (mut roped, mut free) = (Player::new(), Player::new());
    hook_level(&mut roped);
    roped.controls.movement = Vec2::X;
    for player in [&mut roped, &mut free] {
        player.launch(NODE, Vec3::new(0.0, 3.0, -2.0));
        player.run(1.0);
    }
    assert!(roped.velocity().distance(free.velocity()) < 1e-4);
}

#[test]
fn a_taut_rope_pulls_toward_the_node_harder_the_farther_it_is_stretched() {
    let pulls = [0.3, 1.0, 2.0].map(|stretch| {
        let mut player = Player::new();
        hook_level(&mut player);
        player.launch(Vec3::new(0.0, 99.0, stretch), Vec3::ZERO);
        player.step();
        assert_near(player.velocity().y / player.dt(), -11.0, 0.7);
        -player.velocity().z
    });
    assert!(0.0 < pulls[0] && 2.0 * pulls[0] < pulls[1] && 1.5 * pulls[1] < pulls[2]);
}

#[test]
fn it_cancels_a_fall_like_a_bungee() {
    let mut player = hanging();
    let rest = player.feet().y;
    player.command(GameCommand::Velocity(Vec3::NEG_Y * 25.0));
    player.run(0.03);
    assert!(player.velocity().y < -10.0, "it stopped dead");
    player.run_until(0.5, |now| now.player.vel.y > 0.0);
    assert!((0.5..5.0).contains(&(rest - player.feet().y)));
    player.run(8.0);
    assert_near(player.feet().y, rest, 0.2);
}

#[test]
fn the_stick_pushes_at_right_angles_to_a_taut_rope() {
    let [still, pushed] = [Vec2::ZERO, Vec2::new(0.6, 0.8)].map(|stick| {
        let mut player = Player::new();
        hook_level(&mut player);
        player.launch(Vec3::new(0.0, 99.0, 0.5), Vec3::ZERO);
        player.controls.movement = stick;
        player.step();
        player.velocity()
    });
    let push = pushed - still;
    assert!(push.x > 0.01 && push.normalize().z.abs() < 0.05, "{push}");
}

#[test]
fn the_rope_reels_in_and_out() {
    let mut player = hanging();
    let start = player.feet().y;
    for (way, seconds, rise) in [(1.0, 1.0, 8.0), (-1.0, 0.5, 4.0)] {
        player.controls.rope = way;
        player.run(seconds);
        player.controls.rope = 0.0;
        player.run(5.0);
        assert_near(player.feet().y - start, rise, 0.5);
    }
}

#[test]
fn reeling_in_lifts_a_standing_player() {
    let mut player = Player::new();
    player.command(GameCommand::Node(Vec3::new(0.0, 20.0, -12.0)));
    player.hold(Action::Grapple);
    player.controls.rope = 1.0;
    player.run(2.0);
    assert!(player.feet().y > 8.0);
}

#[test]
fn the_rope_does_not_wrap_round_what_it_passes_through() {
    let [clear, crossed] = [false, true].map(|has_beam| {
        let mut player = Player::new();
        hook_level(&mut player);
        if has_beam {
            player.add_box(Vec3::new(-5.0, 94.0, -11.0), Vec3::new(5.0, 96.0, -9.0));
        }
        player.run(3.0);
        player.feet()
    });
    assert!(clear.distance(crossed) < 1e-3 && clear.z < NODE.z - 5.0);
}

#[test]
fn a_swing_is_as_fast_at_any_frame_rate_and_nearly_as_a_fall_from_that_height() {
    assert_same_at_any_rate(|player| {
        hook_level(player);
        player.run_until(5.0, |now| now.player.pos.z < NODE.z);
        let speed = player.velocity().length();
        // Some of the fall is in the stretched rope.
        let falling = (2.0 * 11.0 * (99.0 - player.feet().y)).sqrt();
        assert!((0.9 * falling..falling).contains(&speed), "{speed} against {falling}");
        speed
    });
}
