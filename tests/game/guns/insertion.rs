//! A magazine on its way into the well.

use super::prelude::*;

fn with_fresh_magazine(gun: &str) -> (Shooter, Id) {
    let mut shooter = Shooter::new(gun);
    shooter.eject();
    let magazine = shooter.draw_magazine();
    shooter.take_events();
    (shooter, magazine)
}

fn askew() -> Pose {
    Pose::new(Vec3::X * 0.03, rolled(20.0))
}

#[test]
fn near_the_mouth_a_magazine_eases_into_line() {
    for gun in GUNS {
        let (mut shooter, magazine) = with_fresh_magazine(gun);
        let line = |shooter: &Shooter, depth| shooter.gun().pose * shooter.design.well.at(depth);
        shooter.offer(-CLEAR, askew());
        assert_same_pose(shooter.now.item(magazine).pose, line(&shooter, -CLEAR) * askew());
        shooter.offer(-0.01, askew());
        shooter.run(0.2);
        assert_same_pose(shooter.now.item(magazine).pose, line(&shooter, -0.01));
        assert_eq!(count(&shooter.take_events(), "magazine_enter"), 1);
    }
}

#[test]
fn the_hand_slides_a_magazine_part_way_in_and_back_out() {
    for gun in GUNS {
        let (mut shooter, magazine) = with_fresh_magazine(gun);
        shooter.offer(-CLEAR, Pose::IDENTITY);
        for share in [0.2, 0.8, 0.4] {
            let depth = share * shooter.design.well.length;
            shooter.offer(depth, Pose::IDENTITY);
            shooter.run(0.3);
            assert_near(shooter.depth_of(magazine), depth, 0.001);
            assert_eq!(shooter.state().magazine, None);
        }
        shooter.offer(-2.0 * CLEAR, askew());
        shooter.run(0.2);
        assert_eq!(shooter.held_in(Side::Left), Some(magazine));
        assert_same_pose(shooter.now.item(magazine).sockets["hold"], shooter.tracked(Side::Left));
    }
}

#[test]
fn a_magazine_offered_askew_never_jumps_and_never_shoves_the_gun() {
    for gun in GUNS {
        let (mut shooter, magazine) = with_fresh_magazine(gun);
        shooter.offer(-CLEAR, askew());
        let (id, rest) = (shooter.id, shooter.gun().pose);
        let frames = shooter.watch(|shooter| {
            let home = shooter.offering(shooter.design.well.length + OVERSHOOT, askew());
            shooter.move_hand_over(Side::Left, home, 1.5);
            shooter.run(0.3);
        });
        for pair in frames.windows(2) {
            let [from, to] = [&pair[0], &pair[1]].map(|now| now.magazines[&magazine]);
            assert!(from.pos.distance(to.pos) < 0.006 && degrees_apart(from, to) < 4.0);
        }
        for now in frames.iter().take_while(|now| count(&now.events, "magazine_seat") == 0) {
            assert_same_pose(now.item(id).pose, rest);
        }
        assert_eq!(shooter.state().magazine, Some(magazine));
        assert_same_pose(frames.last().unwrap().magazines[&magazine], shooter.socket("well_seat"));
    }
}

#[test]
fn a_magazine_let_go_half_way_in_falls_out() {
    let (mut shooter, magazine) = with_fresh_magazine("pistol");
    shooter.offer(-CLEAR, Pose::IDENTITY);
    shooter.offer(shooter.design.well.length / 2.0, Pose::IDENTITY);
    shooter.open(Side::Left);
    shooter.run(1.0);
    assert_eq!(shooter.state().magazine, None);
    assert!(shooter.now.item(magazine).pose.pos.y < 0.2);
}

#[test]
fn a_magazine_slapped_home_seats_even_at_a_low_frame_rate() {
    for gun in GUNS {
        let mut shooter = Shooter::arm(Player::at_hz(45.0), gun, Side::Right);
        shooter.eject();
        let magazine = shooter.draw_magazine();
        // At 4 m/s it crosses the whole mouth between two frames.
        let stride = 4.0 * shooter.dt();
        shooter.offer(-0.05 - stride, Pose::IDENTITY);
        for frame in 0..3 {
            let depth = (-0.05 + stride * frame as f32).min(shooter.design.well.length + OVERSHOOT);
            shooter.controls.hands.left.pose = shooter.offering(depth, Pose::IDENTITY);
            shooter.step();
        }
        shooter.run(0.1);
        assert_eq!(shooter.state().magazine, Some(magazine));
    }
}

#[test]
fn a_magazine_held_upside_down_does_not_enter() {
    let (mut shooter, _) = with_fresh_magazine("smg");
    shooter.insert(Pose::turned(rolled(180.0)));
    assert_eq!(count(&shooter.take_events(), "magazine_enter"), 0);
}

/// Pushes the held magazine as far as the seat, and checks that the mouth has stopped it.
#[track_caller]
fn assert_barred(shooter: &mut Shooter, magazine: Id, why: &str) {
    let seated = shooter.state().magazine;
    shooter.take_events();
    for depth in [-CLEAR, 0.0, shooter.design.well.length + OVERSHOOT] {
        shooter.offer(depth, Pose::IDENTITY);
    }
    assert!(shooter.depth_of(magazine) < 0.002);
    assert_eq!(shooter.state().magazine, seated);
    assert_eq!(causes(&shooter.take_events(), "refused"), [why]);
}

#[test]
fn the_wrong_type_of_magazine_stops_at_the_mouth() {
    let (shooter, magazine) = with_fresh_magazine("smg");
    let mut shooter = Shooter::arm(shooter.player, "rifle", Side::Right);
    shooter.eject();
    assert_barred(&mut shooter, magazine, "wrong_magazine");
}

#[test]
fn a_second_magazine_stops_at_the_mouth() {
    let mut shooter = Shooter::new("rifle");
    let magazine = shooter.draw_magazine();
    assert_barred(&mut shooter, magazine, "well_full");
}

#[test]
fn a_crooked_magazine_is_refused_until_it_is_straightened() {
    let (mut shooter, magazine) = with_fresh_magazine("rifle");
    for depth in [-CLEAR, 0.0] {
        shooter.offer(depth, Pose::turned(rolled(80.0)));
    }
    assert_eq!(causes(&shooter.take_events(), "refused"), ["crooked"]);
    shooter.insert(Pose::IDENTITY);
    assert_eq!(shooter.state().magazine, Some(magazine));
}
