//! The nudges that working a gun gives it.

use super::prelude::*;

/// The gun's poses from the frame with that event on, as seen from where it was before.
fn nudged_by(event: &str, shooter: &mut Shooter, act: impl FnOnce(&mut Shooter)) -> Vec<Pose> {
    let (id, rest) = (shooter.id, shooter.gun().pose);
    let frames = shooter.watch(|shooter| {
        act(shooter);
        shooter.run(0.3);
    });
    let after = frames.iter().skip_while(|now| count(&now.events, event) == 0);
    after.map(|now| now.item(id).pose.within(rest)).collect()
}

#[track_caller]
fn assert_small_and_passing(poses: &[Pose], along: Vec3) {
    let farthest = largest(poses.iter().map(|pose| pose.pos.dot(along)));
    assert!((0.001..0.015).contains(&farthest), "pushed {farthest} m");
    assert!(largest(poses.iter().map(|&pose| degrees_apart(pose, Pose::IDENTITY))) < 4.0);
    assert_same_pose(*poses.last().unwrap(), Pose::IDENTITY);
}

#[test]
fn seating_pulling_and_letting_go_each_nudge_the_gun_their_own_way() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        shooter.eject();
        shooter.draw_magazine();
        let seat = nudged_by("magazine_seat", &mut shooter, |it| it.insert(Pose::IDENTITY));
        assert_small_and_passing(&seat, Vec3::Y);
        let pull = nudged_by("handle_pull", &mut shooter, |it| it.pull_handle(1.0));
        assert_small_and_passing(&pull, Vec3::Z);
        let release = nudged_by("handle_release", &mut shooter, |it| it.open(it.off));
        assert_small_and_passing(&release, Vec3::NEG_Z);
    }
}

#[test]
fn a_nudge_pivots_according_to_where_the_gun_is_held() {
    // The well is ahead of the grip and behind the foregrip, so a push on it tips the muzzle up
    // about one and down about the other.
    let muzzle_rise = |is_by_foregrip: bool| {
        let mut shooter = Shooter::new("rifle");
        shooter.eject();
        if is_by_foregrip {
            shooter.support();
            shooter.open(Side::Right);
            (shooter.main, shooter.off) = (Side::Left, Side::Right);
        }
        shooter.draw_magazine();
        let poses = nudged_by("magazine_seat", &mut shooter, |it| it.insert(Pose::IDENTITY));
        let rises = poses.iter().map(|pose| pose.forward().y.asin().to_degrees());
        rises.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap()
    };
    assert!(muzzle_rise(false) > 0.5);
    assert!(muzzle_rise(true) < -0.5);
}
