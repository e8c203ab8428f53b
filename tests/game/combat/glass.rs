//! Panes, and the ways through them.

use super::*;

fn before_pane(metres: f32) -> Player {
    Player::from_start(floor_with(&pane_at(metres), ""), Player::HZ)
}

/// Metres ahead, after walking for long enough to be past the pane.
fn walk_on(player: &mut Player) -> f32 {
    player.controls.movement = Vec2::Y;
    player.run(5.0);
    -player.feet().z
}

#[test]
fn glass_stops_a_walk() {
    let mut player = before_pane(3.0);
    assert!((2.5..3.0).contains(&walk_on(&mut player)));
    assert!(player.now.panes[0].health > 0.0);
}

#[test]
fn a_round_breaks_it_and_goes_on_to_hit_what_is_behind() {
    let mut shooter = Shooter::arm(before_pane(3.0), "smg", Side::Right);
    shooter.post_blind(ahead(20.0), FACING);
    shooter.shoot(head_of(0));
    assert_eq!((shooter.now.panes[0].health, shooter.guard().health), (0.0, 28.0));
    assert!(walk_on(&mut shooter) > 5.0);
}

#[test]
fn a_hard_blow_breaks_it_loudly_and_a_soft_one_does_not() {
    for (speed, breaks) in [(2.8, false), (5.0, true)] {
        let mut player = before_pane(0.6);
        player.post_blind(ahead(18.0), BACK_TURNED);
        player.punch(Vec3::new(0.1, 1.4, -0.7), speed);
        player.run(0.1);
        assert_eq!(player.take("hit").len(), 1);
        assert_eq!((player.now.panes[0].health == 0.0, is_roused(&player.now)), (breaks, breaks));
        assert_eq!(walk_on(&mut player) > 1.0, breaks);
    }
}

#[test]
fn the_strike_button_breaks_it() {
    let mut player = before_pane(1.0);
    player.tap(Action::Strike);
    assert_eq!(player.now.panes[0].health, 0.0);
}

#[test]
fn a_sprint_goes_through_it_without_slowing_at_any_frame_rate() {
    for hz in [30.0, 90.0, 144.0] {
        let mut player = Player::from_start(floor_with(&pane_at(12.0), ""), hz);
        player.controls.movement = Vec2::Y;
        player.hold(Action::Sprint);
        player.run(1.3);
        assert!(player.snapshots_for(1.5).iter().all(|now| now.player.vel.z < -8.4));
        assert!(player.feet().z < -14.0 && player.now.panes[0].health == 0.0);
    }
}
