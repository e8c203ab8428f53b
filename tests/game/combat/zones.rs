//! Where a round lands, and what that does.

use super::*;

/// Ahead of the ankle of a guard who faces +X, whose right side is then toward the player.
fn right_foot(now: &Snapshot) -> Vec3 {
    now.guards[0].bones["foot_r"] + Vec3::X * 0.13
}

#[test]
fn each_part_of_the_skeleton_has_its_zone_damage_and_reaction() {
    let check = |yaw, point: &dyn Fn(&Snapshot) -> Vec3, zone: &str, share: f32, reaction: &str| {
        let mut shooter = with_tough_guard(5.0, yaw);
        let full = shooter.guard().health;
        shooter.shoot(point);
        let events = shooter.take_events();
        assert_eq!(of_type(&events, "hit").map(|it| &it["zone"]).collect::<Vec<_>>(), [zone]);
        assert_near(full - shooter.guard().health, share * shooter.design.damage.0, 0.02);
        assert_eq!(of_type(&events, "impaired").next().unwrap()["reaction"], reaction);
    };
    check(FACING, &head_of(0), "head", 3.0, "flinch_back");
    check(FACING, &between("chest", "neck"), "torso", 1.0, "flinch_back");
    check(-90.0, &between("shoulder_r", "elbow_r"), "arm", 0.6, "spoiled_aim");
    check(90.0, &between("shoulder_l", "elbow_l"), "arm", 0.6, "spoiled_aim");
    check(FACING, &between("knee_l", "foot_l"), "leg", 0.7, "stumble");
    check(-90.0, &right_foot, "foot", 0.5, "stumble");
}

#[test]
fn a_round_just_over_a_shoulder_misses() {
    let mut shooter = with_tough_guard(5.0, FACING);
    shooter.shoot(|now| head_of(0)(now) + Vec3::X * 0.22);
    let events = shooter.take_events();
    assert_eq!((count(&events, "shot"), count(&events, "hit")), (1, 0));
}

#[test]
fn a_guard_flinches_away_from_a_shot_on_each_of_four_sides() {
    for (yaw, reaction) in [
        (FACING, "flinch_back"),
        (BACK_TURNED, "flinch_forward"),
        (90.0, "flinch_right"),
        (-90.0, "flinch_left"),
    ] {
        let mut shooter = with_tough_guard(5.0, yaw);
        shooter.shoot(head_of(0));
        assert_eq!(shooter.take("impaired")[0]["reaction"], reaction);
        let before = shooter.guard().bones["head"];
        shooter.run(0.15);
        let thrown = horizontal(shooter.guard().bones["head"] - before);
        assert!(thrown.length() > 0.1 && degrees_between(thrown, Vec3::NEG_Z) < 30.0, "{thrown}");
    }
}

#[test]
fn a_foot_shot_makes_a_guard_stumble_and_get_up_again() {
    let mut shooter = with_tough_guard(5.0, -90.0);
    let (upright, post) = (shooter.guard().bones["head"].y, shooter.guard().pos);
    shooter.shoot(right_foot);
    let frames = shooter.snapshots_for(1.0);
    assert!(largest(frames.iter().map(|now| upright - now.guards[0].bones["head"].y)) > 0.3);
    // It lurches the way that it faced, and cannot yet run at the noise.
    let lurch = shooter.guard().pos - post;
    assert!(lurch.x > 0.2 && lurch.z.abs() < 0.1, "{lurch}");
    shooter.run(1.0);
    assert_near(shooter.guard().bones["head"].y, upright, 0.25);
}

#[test]
fn an_arm_shot_spoils_a_guards_aim_for_a_while() {
    let [soon, later] = (0..6).fold([0, 0], |[soon, later], seed| {
        let mut start = open_floor().editing(PATROL, &[TOUGH]);
        start.seed = seed;
        let mut shooter = Shooter::arm(tough_player(start), "pistol", Side::Right);
        shooter.post("patrol", ahead(10.0), -90.0);
        shooter.run(0.3);
        shooter.shoot(between("shoulder_r", "elbow_r"));
        assert_eq!(shooter.take("impaired")[0]["reaction"], "spoiled_aim");
        let hits_of_a_burst = |shooter: &mut Shooter| {
            shooter.run_until(5.0, |now| now.guards[0].activity == Activity::Aiming);
            shooter.take_events();
            shooter.run(1.4);
            let events = shooter.take_events();
            assert_eq!(count(&events, "guard_shot"), 4);
            count(&events, "hit")
        };
        let spoiled = hits_of_a_burst(&mut shooter);
        shooter.run_until(20.0, |now| now.guards[0].activity == Activity::Reloading);
        [soon + spoiled, later + hits_of_a_burst(&mut shooter)]
    });
    println!("{soon} and then {later} hits of 24");
    assert!(later > 14 && soon * 2 < later);
}

#[test]
fn a_shot_from_behind_does_half_as_much_again() {
    let [front, side, back] = [FACING, 90.0, 40.0].map(|yaw| {
        let mut shooter = with_tough_guard(5.0, yaw);
        shooter.shoot(head_of(0));
        number(&shooter.take("hit")[0]["damage"])
    });
    assert_eq!((side, back), (front, 1.5 * front));
}
