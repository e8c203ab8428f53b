//! Aiming with both hands.

use super::prelude::*;

#[test]
fn the_second_hand_steers_a_long_gun_about_the_first() {
    for gun in LONG_GUNS {
        for side in Side::BOTH {
            let mut shooter = Shooter::in_hand(gun, side);
            shooter.support();
            shooter.move_hand_by(side.other(), Vec3::new(0.1, 0.06, 0.0));
            let [grip, foregrip] = ["grip", "foregrip"].map(|name| shooter.socket(name).pos);
            assert_at(grip, shooter.tracked(side).pos, 1e-4);
            let to_hand = shooter.tracked(side.other()).pos - grip;
            assert_near(degrees_between(foregrip - grip, to_hand), 0.0, 0.1);
            shooter.open(side.other());
            shooter.run(0.2);
            assert_same_pose(shooter.gun().pose, READY.for_side(side));
        }
    }
}

#[test]
fn the_second_hand_only_steadies_a_pistol() {
    let mut shooter = Shooter::new("pistol");
    shooter.support();
    shooter.move_hand_by(Side::Left, Vec3::NEG_X * 0.05);
    assert_eq!(shooter.now.player.left.socket, Some(Socket::Foregrip));
    assert_same_pose(shooter.gun().pose, READY);
}

#[test]
fn a_gun_cannot_flip_wherever_the_second_hand_goes() {
    // Straight back through the gun hand, and then round it over the top and round the side.
    let paths: [fn(Vec3, f32) -> Vec3; 3] = [
        |reach, share| reach * (1.0 - 1.6 * share),
        |reach, share| pitched(360.0 * share) * reach * (1.0 - 0.5 * (4.0 * share).min(1.0)),
        |reach, share| yawed(360.0 * share) * reach * (1.0 - 0.5 * (4.0 * share).min(1.0)),
    ];
    for path in paths {
        let mut shooter = Shooter::new("rifle");
        shooter.support();
        let grip = shooter.tracked(Side::Right).pos;
        let reach = shooter.tracked(Side::Left).pos - grip;
        for frame in 0..=360 {
            let earlier = shooter.gun().pose;
            shooter.controls.hands.left.pose.pos = grip + path(reach, frame as f32 / 360.0);
            shooter.step();
            assert!(degrees_apart(shooter.gun().pose, earlier) < 8.0, "in frame {frame}");
            assert!(degrees_apart(shooter.gun().pose, READY) < 80.0, "in frame {frame}");
        }
    }
}

#[test]
fn a_rifle_in_both_hands_swings_smoothly_through_the_vertical() {
    let mut shooter = Shooter::new("rifle");
    shooter.support();
    let hands = shooter.controls.hands;
    for degrees in 0..140 {
        let swing = Pose::about(READY.pos, pitched(degrees as f32));
        for side in Side::BOTH {
            shooter.controller(side).pose = swing * hands[side].pose;
        }
        shooter.step();
        assert_near(degrees_apart(shooter.gun().pose, swing * READY), 0.0, 0.1);
    }
}

#[test]
fn a_second_hand_dragged_far_away_comes_off() {
    let mut shooter = Shooter::new("rifle");
    shooter.support();
    shooter.move_hand_by(Side::Left, Vec3::NEG_X * 0.9);
    shooter.run(0.2);
    assert_eq!(shooter.held_in(Side::Left), None);
    assert_same_pose(shooter.gun().pose, READY);
}

#[test]
fn a_long_gun_carried_by_its_foregrip_does_not_fire() {
    let mut shooter = Shooter::new("rifle");
    shooter.support();
    shooter.open(Side::Right);
    shooter.move_hand_by(Side::Left, Vec3::Y * 0.2);
    assert_at(shooter.gun().pose.pos, READY.pos + Vec3::Y * 0.2, 0.001);
    shooter.controls.hands.left.trigger = 1.0;
    shooter.pull_trigger();
    assert_eq!(count(&shooter.take_events(), "shot"), 0);
}

#[test]
fn the_virtual_stock_steadies_a_shouldered_rifle_and_leaves_one_at_the_hip_alone() {
    let sway = |has_stock: bool, at: Vec3| {
        let mut shooter = Shooter::new("rifle");
        shooter.set(|settings| settings.virtual_stock = has_stock);
        shooter.move_gun(Pose::at(at));
        shooter.support();
        let before = shooter.gun().pose.forward();
        shooter.move_hand_by(Side::Right, Vec3::X * 0.02);
        degrees_between(shooter.gun().pose.forward(), before)
    };
    let (shoulder, hip) = (Vec3::new(0.08, 1.53, -0.2), Vec3::new(0.2, 1.05, -0.3));
    assert!(sway(true, shoulder) < 0.25 * sway(false, shoulder));
    assert!(sway(false, hip) > 3.0);
    assert_near(sway(true, hip), sway(false, hip), 0.01);
}

#[test]
fn a_long_gun_left_in_the_second_hand_stays_as_it_was_however_that_hand_is_turned() {
    let mut shooter = Shooter::new("rifle");
    shooter.support();
    shooter.controller(Side::Left).pose.rot = pitched(68.0);
    shooter.run(0.3);
    let before = shooter.gun().pose;
    shooter.open(Side::Right);
    shooter.run(0.3);
    assert!(degrees_apart(shooter.gun().pose, before) < 0.1);
    shooter.take_events();
    shooter.controller(Side::Left).trigger = 1.0;
    shooter.step();
    assert_eq!(causes(&shooter.take_events(), "dry_fire"), ["not_on_grip"]);
}
