//! The guard who flies.

use super::{geometry::Walls, prelude::*};

#[test]
fn it_finds_and_hurts_a_player_who_is_in_the_air() {
    let mut player = Player::at_hz(SLOW_HZ);
    player.become_mass(Mass::Light);
    player.move_to(Vec3::Y * 60.0);
    player.post("drone", Vec3::new(0.0, 60.0, -18.0), FACING);
    player.run_until(10.0, |now| now.player.health < 90.0);
    assert!(player.now.player.mode == Mode::Air && player.feet().y > 40.0);
}

#[test]
fn it_keeps_its_distance_and_circles_its_enemy() {
    for metres in [3.0, 22.0] {
        let mut player = tough_player(open_floor());
        player.post("drone", ahead(metres).with_y(3.0), FACING);
        player.run(12.0);
        let places: Vec<_> =
            player.snapshots_for(25.0).iter().map(|now| now.guards[0].pos).collect();
        assert!(places.iter().all(|pos| (8.0..12.0).contains(&pos.xz().length()) && pos.y > 3.0));
        let swept: f32 = places.windows(2).map(|it| it[0].xz().angle_to(it[1].xz())).sum();
        assert!(swept.abs().to_degrees() > 180.0, "{swept}");
    }
}

#[test]
fn it_gets_round_a_wall_to_a_noise_and_home_again() {
    let tower = "(at: Xyz(0.0, 40.0, -5.0), size: Xyz(8.0, 80.0, 0.5)),";
    let mut shooter = Shooter::arm(tough_player(floor_with(tower, "")), "rifle", Side::Right);
    let (post, walls) = (Vec3::new(0.0, 3.0, -10.0), Walls::of(&mut shooter));
    shooter.post("drone", post, BACK_TURNED);
    shooter.pull_trigger();
    let mut frames = shooter.snapshots_for(10.0);
    assert!(frames.iter().any(has("hit")));
    shooter.move_to(FAR_AWAY);
    frames.extend(shooter.snapshots_for(60.0));
    assert_at(shooter.guard().pos, post, 0.1);
    assert!(frames.iter().all(|now| walls.clearance(now.guards[0].pos) > 0.4));
}

#[test]
fn shot_down_it_falls_to_the_floor() {
    let mut shooter = Shooter::new("pistol");
    shooter.post("drone", Vec3::new(0.0, 6.0, -8.0), BACK_TURNED);
    for _ in 0..2 {
        shooter.shoot(|now| now.guards[0].pos);
        shooter.run(0.1);
    }
    shooter.run(4.0);
    assert_eq!(shooter.guard().state, Alert::Dead);
    assert!((0.0..0.6).contains(&shooter.guard().pos.y));
}

#[test]
fn it_finds_whoever_fires_from_right_under_it() {
    let mut shooter = Shooter::new("pistol");
    shooter.post("drone", Vec3::new(0.0, 6.0, -1.5), BACK_TURNED);
    shooter.pull_trigger();
    shooter.run_until(4.0, is(Alert::Fighting));
}
