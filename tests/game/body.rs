//! The body under the head: crouching, turning, recentring and walls.

use bevy::prelude::*;
use parapet_core::{Action, GameCommand, Pose, Side, math::horizontal};

use crate::{guns::Shooter, harness::*, measure::*};

/// Moves in the room, with the hands coming along. Returns the deepest fade on the way.
fn move_in_room(player: &mut Player, travel: Vec3, seconds: f32) -> f32 {
    let frames = player.frames_in(seconds);
    largest((0..frames).map(|_| {
        shift_in_room(player, travel / frames as f32);
        player.step();
        player.now.player.fade
    }))
}

fn shift_in_room(player: &mut Player, travel: Vec3) {
    player.controls.head.pos += travel;
    for side in Side::BOTH {
        player.controls.hands[side].pose.pos += travel;
    }
}

fn crouch_at(player: &mut Player, height: f32) -> f32 {
    player.controls.head.pos.y = height;
    player.step();
    player.now.player.crouch
}

fn snap(player: &mut Player, way: f32) {
    player.controls.turn = way;
    player.run(0.1);
    player.controls.turn = 0.0;
    player.step();
}

#[test]
fn the_crouch_amount_is_nothing_in_the_top_eighth_and_rises_as_the_head_sinks() {
    for eyes in [1.2, 1.7, 2.0] {
        let mut player = Player::new();
        player.command(GameCommand::EyeHeight(eyes));
        for share in [1.1, 1.0, 0.95, 0.881] {
            assert_eq!(crouch_at(&mut player, share * eyes), 0.0);
        }
        let amounts = [0.8, 0.7, 0.65, 0.3].map(|share| crouch_at(&mut player, share * eyes));
        assert!(amounts[0] > 0.0 && amounts.is_sorted_by(|a, b| a < b) && amounts[3] == 1.0);
        assert_eq!(crouch_at(&mut player, 0.881 * eyes), 0.0);
    }
}

#[test]
fn a_crouch_starts_lower_than_it_ends() {
    let mut player = Player::new();
    assert_eq!(crouch_at(&mut player, 0.87 * 1.7), 0.0);
    crouch_at(&mut player, 0.8 * 1.7);
    assert!(crouch_at(&mut player, 0.87 * 1.7) > 0.0);
}

#[test]
fn the_crouch_button_lowers_the_view_while_it_is_held() {
    let mut player = Player::new();
    player.hold(Action::Crouch);
    player.run(0.5);
    assert_near(player.now.player.crouch, 1.0, 1e-4);
    assert!(player.now.player.head.pos.y < 1.2);
    player.release(Action::Crouch);
    player.run(0.5);
    assert_eq!(player.now.player.crouch, 0.0);
    assert_near(player.now.player.head.pos.y, 1.7, 1e-4);
}

#[test]
fn each_push_of_the_stick_is_one_snap_of_the_set_angle() {
    let mut player = Player::new();
    for (way, degrees) in [(0.4, 0.0), (1.0, -45.0), (1.0, -90.0), (-0.6, -45.0)] {
        snap(&mut player, way);
        assert_at(player.now.player.head.forward(), yawed(degrees) * Vec3::NEG_Z, 1e-4);
    }
    player.set(|settings| settings.snap_turn = 30.0);
    snap(&mut player, -1.0);
    assert_at(player.now.player.head.forward(), yawed(-15.0) * Vec3::NEG_Z, 1e-4);
}

#[test]
fn eight_snap_turns_far_from_the_middle_of_the_room_do_not_move_the_head() {
    let mut player = Player::new();
    move_in_room(&mut player, Vec3::X * 1.5, 1.0);
    let head = player.now.player.head;
    for _ in 0..8 {
        snap(&mut player, 1.0);
        assert_at(player.now.player.head.pos, head.pos, 1e-4);
    }
    assert_same_pose(player.now.player.head, head);
}

#[test]
fn the_body_follows_a_side_step_with_no_fade_and_without_moving_the_view() {
    let mut player = Player::new();
    assert_eq!(move_in_room(&mut player, Vec3::X, 0.5), 0.0);
    player.controls.head.rot = yawed(120.0);
    player.run(1.0);
    let now = &player.now.player;
    assert_at(now.pos, Vec3::X, 0.2);
    assert_near(now.heading, 120.0, 15.0);
    assert_same_pose(now.head, player.controls.head);
}

/// Walks a metre in the room and recentres, as the runtime moves the play space by `shift`.
/// Returns how far that moved the view.
fn recentre_after_a_walk(shift: Vec3) -> f32 {
    let mut player = Shooter::new("pistol").player;
    move_in_room(&mut player, Vec3::NEG_Z, 1.0);
    player.run(0.3);
    player.take_events();
    let before = player.now.clone();
    shift_in_room(&mut player, shift);
    player.tap(Action::Recentre);
    assert_at(player.now.player.pos, before.player.pos, 0.001);
    assert_eq!(player.now.player.right.holding, before.player.right.holding);
    assert_at(player.now.items[0].vel, Vec3::ZERO, 0.01);
    let events = player.take_events();
    assert!(events.is_empty(), "{events:?}");
    player.now.player.head.pos.distance(before.player.head.pos)
}

#[test]
fn recentring_after_a_walk_in_the_room_is_no_teleport_no_noise_and_no_throw() {
    assert_near(recentre_after_a_walk(Vec3::ZERO), 0.0, 0.001);
}

#[test]
fn a_recentre_that_moves_the_play_space_under_the_head_leaves_the_view_still() {
    assert_near(recentre_after_a_walk(Vec3::Z), 0.0, 0.001);
}

#[test]
fn a_headset_lying_on_a_desk_is_measured_only_once_it_is_worn() {
    let mut player = Player::new();
    player.controls.head.pos.y = 0.75;
    player.tap(Action::Recentre);
    player.run(0.5);
    move_in_room(&mut player, Vec3::Y * 0.65, 1.0);
    player.run(0.5);
    // At 1.4 m, a player of the height that is first assumed would be crouching.
    assert_eq!(player.now.player.crouch, 0.0);
    assert!(crouch_at(&mut player, 1.1) > 0.0);
}

#[test]
fn stepping_into_a_wall_fades_the_view_and_leaves_the_body_outside() {
    const FACE: f32 = -1.0;
    let mut player = Player::new();
    player.command(GameCommand::Block { pos: Vec3::NEG_Z * 1.1, size: Vec3::new(9.0, 9.0, 0.2) });
    // Into it, and then out of its far side.
    for travel in [1.05, 0.5] {
        move_in_room(&mut player, Vec3::NEG_Z * travel, 0.5);
        assert_eq!(player.now.player.fade, 1.0);
        assert!(player.now.player.pos.z > FACE + 0.2);
        assert_same_pose(player.now.player.head, player.controls.head);
    }
    move_in_room(&mut player, Vec3::Z * 1.55, 0.5);
    assert_eq!(player.now.player.fade, 0.0);
}

#[test]
fn leaning_half_a_metre_over_a_railing_does_not_fade() {
    let mut player = Player::new();
    let (pos, size) = (Vec3::new(0.0, 0.5, -0.31), Vec3::new(9.0, 1.0, 0.1));
    player.command(GameCommand::Block { pos, size });
    assert_eq!(move_in_room(&mut player, Vec3::NEG_Z * 0.5, 0.5), 0.0);
    assert!(horizontal(player.now.player.pos).length() < 0.05);
}

#[test]
fn the_pouch_stays_where_it_was_while_the_player_looks_aside_or_down() {
    for look in [yawed(55.0), yawed(-55.0), yawed(150.0) * pitched(-85.0)] {
        let mut shooter = Shooter::new("pistol");
        let pouch = shooter.now.player.pouch;
        // The eyes swing round the neck.
        let neck = shooter.controls.head.pos + Vec3::Z * 0.06;
        shooter.controls.head = Pose::about(neck, look) * shooter.controls.head;
        shooter.run(1.0);
        assert_at(shooter.now.player.pouch, pouch, 0.07);
        shooter.move_hand_to(Side::Left, pouch);
        shooter.close(Side::Left);
        assert!(shooter.held_in(Side::Left).is_some());
    }
}
