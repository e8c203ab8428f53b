//! From the head down to the pelvis.

use super::*;

#[test]
fn each_link_undoes_a_share_of_the_heads_tilt() {
    let mut player = standing();
    player.controls.head.rot = rolled(40.0);
    player.step();
    let body = player.skeleton();
    let tilts = [body.head, body.neck, body.chest, body.pelvis].map(|bone| -bone.up().x);
    assert!(tilts.is_sorted_by(|above, below| above > below), "{tilts:?}");
    assert_eq!(body.head.rot, player.now.player.head.rot);
    assert!(body.pelvis.pos.x > body.head.pos.x + 0.02, "it hangs from the chain");
}

#[test]
fn crouching_pitches_the_torso_and_looking_down_as_well_bends_it_over() {
    let mut player = standing();
    assert!(player.torso_pitch().abs() < 5.0);
    player.controls.head.pos.y = 1.1;
    player.run(0.5);
    let squatting = player.torso_pitch();
    player.controls.head.rot = pitched(-60.0);
    player.run(0.5);
    assert!((25.0..45.0).contains(&squatting) && player.torso_pitch() > squatting + 25.0);
}

#[test]
fn the_hips_keep_their_heading_through_a_glance_and_come_round_smoothly_after_a_turn() {
    let mut player = standing();
    for glance in [yawed(55.0), yawed(150.0) * pitched(-80.0)] {
        player.controls.head.rot = glance;
        player.run(1.0);
        assert_eq!(player.now.player.heading, 0.0);
    }
    player.controls.head.rot = yawed(100.0);
    for _ in 0..player.frames_in(1.0) {
        let before = player.skeleton().pelvis;
        player.step();
        assert!(degrees_apart(before, player.skeleton().pelvis) < 20.0);
    }
    assert_near(player.now.player.heading, 100.0, 10.0);
}

#[test]
fn the_body_leans_into_glides_slides_and_wall_runs_under_a_level_view() {
    let launched = |height: f32, prepare: fn(&mut Player)| {
        let mut player = standing();
        player.command(GameCommand::Place(Vec3::Y * height));
        player.command(GameCommand::Velocity(Vec3::NEG_Z * 12.0));
        prepare(&mut player);
        player.run(1.0);
        assert_eq!(player.now.player.head.rot, Quat::IDENTITY);
        player
    };
    assert!(launched(50.0, |player| player.hold(Action::Glide)).torso_pitch() > 40.0);
    assert!(launched(0.0, |player| player.hold(Action::Crouch)).torso_pitch() < -25.0);
    let running = launched(50.0, |player| {
        player
            .command(GameCommand::Block { pos: Vec3::X * 0.9, size: Vec3::new(1.0, 200.0, 99.0) });
    });
    assert!(running.bone("pelvis").x > running.bone("neck").x + 0.08, "the legs go to the wall");
}

#[test]
fn the_hips_come_back_after_a_glance_that_just_turned_them() {
    let mut player = standing();
    for yaw in [70.0, 0.0] {
        player.controls.head.rot = yawed(yaw);
        player.run(1.0);
    }
    assert_near(player.now.player.heading, 0.0, 7.0);
}

#[test]
fn nothing_snaps_as_a_head_that_looks_down_turns_past_the_back() {
    let mut player = standing();
    let [before, after] = [179.0, 181.0].map(|yaw| {
        player.controls.head.rot = yawed(yaw) * pitched(-80.0);
        player.run(0.5);
        player.bone("shoulder_l")
    });
    assert_at(after, before, 0.02);
}

#[test]
fn leaning_over_a_railing_bends_the_body_and_leaves_its_legs_on_this_side() {
    let mut player = standing();
    let (pos, size) = (Vec3::new(0.0, 0.5, -0.55), Vec3::new(4.0, 1.0, 0.1));
    player.command(GameCommand::Block { pos, size });
    for _ in 0..75 {
        player.controls.head.pos += Vec3::new(0.0, -0.002, -0.01);
        player.step();
    }
    player.run(1.5);
    for name in ["pelvis", "knee_l", "knee_r", "foot_l", "foot_r"] {
        assert!(player.bone(name).z > -0.5, "{name}: {}", player.bone(name));
    }
}
