//! What falls to the street.

use super::*;

/// Two roofs, 10 m square, with their near edges at z = −5 and −8.
fn on_roofs() -> Player {
    let level = format!(
        "(version: 1, start: (at: Xyz(0.0, 0.0, 0.0)), lost_below: Altitude(-20.0), {} blocks: [
            (at: Xyz(0.0, -1.0, 0.0), size: Xyz(10.0, 2.0, 10.0)),
            (at: Xyz(0.0, -1.0, -13.0), size: Xyz(10.0, 2.0, 10.0))])",
        mission_text(&[TAKE, DELIVER], "")
    );
    Player::from_start(start_of(&level), 60.0)
}

#[test]
fn a_fall_ends_behind_a_fade_on_the_last_roof_well_back_from_its_edge() {
    let mut player = on_roofs();
    player.move_to(Vec3::NEG_Z * 12.0);
    player.controls.movement = Vec2::Y;
    player.run_until(10.0, |now| now.player.pos.y < -10.0);
    player.controls.movement = Vec2::ZERO;
    player.run_until(5.0, |now| now.player.pos.y > -1.0);
    assert!(player.now.player.fade > 0.9);
    assert_at(player.feet(), Vec3::NEG_Z * 16.0, 0.1);
    player.run(1.0);
    assert_eq!((player.now.player.mode, player.now.player.health), (Mode::Ground, 100.0));
}

#[test]
fn a_failed_glide_can_be_tried_again_with_the_power_that_it_began_with() {
    let mut player = on_roofs();
    player.run(0.2);
    player.launch(Vec3::new(20.0, 0.0, 0.0), Vec3::X * 5.0);
    player.hold(Action::Glide);
    player.run_until(60.0, |now| now.player.pos.y < -18.0);
    assert!(player.now.player.glide_power < 0.95);
    player.release(Action::Glide);
    player.run_until(5.0, |now| now.player.pos.y > -1.0);
    assert_eq!(player.now.player.glide_power, 1.0);
}

#[test]
fn a_core_that_is_dropped_off_a_roof_comes_back_to_it() {
    let mut player = on_roofs();
    player.take_core();
    player.move_to(Vec3::NEG_Z * 13.0);
    player.walk_to(Vec3::new(-4.8, 0.0, -13.0));
    player.put_hand(Side::Left, Vec3::new(-5.5, 1.3, -13.0));
    player.run(0.5);
    player.controls.hands.left.grip = 0.0;
    player.run_until(5.0, |now| now.items[0].pose.pos.y < -10.0);
    player.run(5.0);
    assert_at(player.core().pose.pos, Vec3::new(-3.0, 0.0, -13.0), 0.6);
}
