//! How a body falls.

use super::*;

#[test]
fn a_guard_falls_the_way_that_the_shot_was_going_and_lies_still_on_the_floor() {
    for (bearing, yaw) in [(0.0, FACING), (0.0, 0.0), (0.0, 90.0), (50.0, -40.0), (-70.0, 110.0)] {
        let way = yawed(bearing) * Vec3::NEG_Z;
        let mut shooter = Shooter::new("pistol");
        shooter.post_blind(way * 5.0, yaw);
        shooter.shoot(head_of(0));
        assert_eq!(shooter.take("killed").len(), 1);
        shooter.player.run(5.0);
        let bones = shooter.guard().bones.clone();
        let fell = horizontal(bones["head"] - way * 5.0);
        assert!((0.5..3.0).contains(&fell.length()) && degrees_between(fell, way) < 45.0, "{fell}");
        assert!(bones.values().all(|bone| (0.0..0.55).contains(&bone.y)), "{bones:#?}");
        shooter.player.run(1.0);
        assert_eq!(shooter.guard().bones, bones);
    }
}

#[test]
fn a_body_does_not_fall_through_the_wall_behind_it() {
    let mut shooter = Shooter::new("pistol");
    shooter.add_wall(5.7, 6.0);
    shooter.post_blind(ahead(5.0), FACING);
    shooter.shoot(head_of(0));
    shooter.player.run(5.0);
    let bones = &shooter.guard().bones;
    assert!(bones["head"].y < 1.0 && bones.values().all(|it| it.z > -5.56), "{bones:#?}");
}
