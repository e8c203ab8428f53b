//! What a fallen guard leaves.

use super::*;
use crate::flat::keyboard::Keyboard;

#[test]
fn its_rifle_can_be_picked_up_and_fired() {
    let mut keyboard = Keyboard::new(open_floor(), Player::HZ);
    keyboard.post_blind(ahead(1.2), BACK_TURNED);
    assert!(keyboard.now.items.is_empty());
    keyboard.strike(KeyCode::KeyT);
    keyboard.run_until(4.0, |now| !now.items.is_empty());
    keyboard.run(0.2);
    keyboard.pick_up("rifle");
    assert_eq!(keyboard.held_kind(), Some("rifle"));
    keyboard.click();
    assert_eq!(keyboard.take("shot").len(), 1);
}

#[test]
fn its_body_gives_a_magazines_worth_once_to_whoever_comes_near_and_needs_it() {
    let mut shooter = Shooter::new("pistol");
    let full = shooter.reserve();
    shooter.post_blind(ahead(6.0), FACING);
    shooter.shoot(head_of(0));
    shooter.run(3.0);
    let body = horizontal(shooter.guard().bones["chest"]);
    let visit = |shooter: &mut Shooter| {
        shooter.walk_to(body);
        shooter.walk_to(Vec3::ZERO);
        shooter.run(0.5);
        shooter.reserve()
    };
    assert_eq!(visit(&mut shooter), full);
    for _ in 0..2 {
        shooter.draw_magazine();
        shooter.move_hand_by(shooter.off, Vec3::new(-0.4, 0.2, -0.3));
        shooter.open(shooter.off);
    }
    assert_eq!(shooter.reserve(), full - 30);
    assert_eq!([(); 2].map(|()| visit(&mut shooter)), [full - 15; 2]);
}
