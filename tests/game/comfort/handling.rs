//! Grips, the belt, and reloading with one hand.

use super::*;
use crate::guns::{
    Shooter,
    shooter::{GUNS, each_gun_in_each_hand},
};

#[test]
fn a_toggled_grip_keeps_a_gun_from_one_squeeze_until_the_next_has_ended() {
    let mut shooter = Shooter::arm(player_with(|it| it.toggle_grip = true), "pistol", Side::Left);
    shooter.open(Side::Left);
    shooter.run(1.0);
    assert_eq!(shooter.held_in(Side::Left), Some(shooter.id));
    shooter.close(Side::Left);
    shooter.open(Side::Left);
    assert_eq!(shooter.held_in(Side::Left), None);

    shooter.run(1.5);
    shooter.move_hand_to(Side::Left, shooter.gun().pose.pos + Vec3::Y * 0.05);
    shooter.close(Side::Left);
    shooter.run(0.5);
    shooter.open(Side::Left);
    shooter.run(0.5);
    assert_eq!(shooter.held_in(Side::Left), Some(shooter.id));
}

#[test]
fn one_button_reloads_each_gun_from_empty_with_no_round_lost() {
    for (gun, side) in each_gun_in_each_hand() {
        let mut shooter = Shooter::arm(player_with(|it| it.assisted_reload = true), gun, side);
        shooter.controls.hands[side.other()].tracked = false;
        while shooter.state().chambered {
            shooter.fire_rounds(1);
        }
        let all = shooter.now.all_rounds();
        shooter.press_eject();
        shooter.run(1.0);
        assert!(!shooter.state().chambered, "it is no quicker than two hands");
        shooter.run(1.0);
        assert_eq!(shooter.state().counter.rounds, shooter.design.magazine_size);
        assert_eq!(shooter.now.all_rounds(), all);
        shooter.take_events();
        shooter.fire_rounds(1);
        assert_eq!(count(&shooter.take_events(), "shot"), 1);
    }
}

#[test]
fn an_assisted_reload_puts_a_part_used_magazines_rounds_in_the_pouch() {
    for gun in GUNS {
        let mut shooter =
            Shooter::arm(player_with(|it| it.assisted_reload = true), gun, Side::Right);
        shooter.fire_rounds(2);
        let all = shooter.now.all_rounds();
        shooter.press_eject();
        shooter.run(2.0);
        assert_eq!(shooter.state().counter.rounds, shooter.design.magazine_size + 1);
        assert_eq!((shooter.now.all_rounds(), shooter.now.items.len()), (all, 1));
    }
}

#[test]
fn the_pouch_and_the_hip_holsters_go_where_they_are_set() {
    let usual = player_with(|_| ()).now.player;
    let moved = player_with(|it| {
        (it.pouch_out, it.pouch_up, it.pouch_forward) = (0.1, 0.2, 0.3);
        (it.holsters_out, it.holsters_up, it.holsters_forward) = (0.04, 0.08, -0.12);
    });
    let belt = &moved.now.player;
    assert_at(belt.pouch - usual.pouch, Vec3::new(-0.1, 0.2, -0.3), 1e-4);
    let shifts = [Vec3::new(0.04, 0.08, 0.12), Vec3::new(-0.04, 0.08, 0.12), Vec3::ZERO];
    for (nth, shift) in shifts.into_iter().enumerate() {
        assert_at(belt.holsters[nth] - usual.holsters[nth], shift, 1e-4);
    }
    Shooter::arm(moved, "pistol", Side::Right).draw_magazine();
}
