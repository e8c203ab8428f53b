//! How lit a player is, and what that does to being seen.

use super::*;

fn time_to_be_seen(blocks: &str, fields: &[&str], metres: f32) -> Option<f32> {
    let mut player = scene(blocks, fields);
    player.post("patrol", ahead(metres), FACING);
    player.time_until(30.0, is(Alert::Fighting))
}

#[test]
fn unlit_at_twenty_metres_it_takes_over_three_times_as_long_as_at_noon() {
    let [noon, night] = [&[][..], &[NIGHT]].map(|it| time_to_be_seen("", it, 20.0).unwrap());
    println!("at 20 m: {noon:.1} s at noon, and {night:.1} s on an unlit night");
    assert!(night > 3.0 * noon, "{noon}, {night}");
    assert_eq!(time_to_be_seen(ROOF, &[NIGHT], 20.0), None);
    assert_near(time_to_be_seen(ROOF, &[NIGHT, LAMP], 20.0).unwrap(), noon, 0.3);
}

#[test]
fn the_light_falls_with_distance_from_a_lamp_and_behind_a_wall() {
    let wall = block(vec3(2.0, 2.0, -2.0), vec3(0.3, 4.0, 4.0));
    let mut player = scene(&format!("{ROOF}{wall}"), &[NIGHT, LAMP]);
    let [under, off, far, behind] = [0.0, -7.0, -12.0, 3.0].map(|x| {
        player.move_to(vec3(x, 0.0, -2.0));
        player.run(0.2);
        player.now.player.light
    });
    assert!(
        under == 1.0 && (0.1..0.8).contains(&off) && far == 0.0 && behind == 0.0,
        "{under} {off} {far} {behind}"
    );
}

#[test]
fn a_room_is_dim_at_noon_and_the_open_is_not() {
    let [open, inside] = ["", ROOF].map(|blocks| scene(blocks, &[]).now.player.light);
    assert!(open == 1.0 && inside < 0.3, "{open}, {inside}");
}

#[test]
fn a_lamp_that_is_shot_or_darted_goes_dark() {
    for gun in ["pistol", "dart_gun"] {
        let mut shooter = armed(ROOF, &[NIGHT, LAMP], gun);
        assert_eq!(shooter.now.player.light, 1.0);
        shooter.shoot(|now| device(now, "lamp").pos);
        // The muzzle flash must wear off.
        shooter.run(3.5);
        assert_eq!((device(&shooter.now, "lamp").on, shooter.now.player.light), (false, 0.0));
        assert!(!shooter.take("lamp_break").is_empty());
    }
}

#[test]
fn a_retry_mends_a_lamp() {
    let start = floor_with(ROOF, &[NIGHT, LAMP, MISSION].concat());
    let mut shooter = Shooter::arm(Player::from_start(start, 45.0), "pistol", Side::Right);
    shooter.shoot(|now| device(now, "lamp").pos);
    shooter.run_until(1.0, |now| !device(now, "lamp").on);
    shooter.post("patrol", ahead(4.0), FACING);
    shooter.run_until(60.0, has("retry"));
    shooter.run_until(1.0, |now| device(now, "lamp").on && now.player.light == 1.0);
}

#[test]
fn a_lever_puts_out_its_circuit_through_shaky_tracking() {
    let mut player = scene(ROOF, &[NIGHT, LAMP, &lever_for("lighting")]).with_noise(1);
    assert_eq!(player.now.player.light, 1.0);
    player.pull_lever();
    assert_eq!((device(&player.now, "lamp").on, player.now.player.light), (false, 0.0));
}

#[test]
fn a_torch_is_lit_only_in_the_dark_and_reaches_fifteen_metres() {
    let brightest = |fields: &[&str], metres| {
        let mut player = scene(if fields.is_empty() { "" } else { ROOF }, fields);
        player.post_blind(ahead(metres), FACING);
        let frames = player.snapshots_for(8.0);
        (player.guard().torch, largest(frames.iter().map(|now| now.player.light)))
    };
    assert!(!brightest(&[], 8.0).0);
    let [near, far, beyond] = [8.0, 13.0, 15.5].map(|metres| brightest(&[NIGHT], metres));
    assert!(
        near.0 && near.1 == 1.0 && far.1 > 0.1 && beyond.1 == 0.0,
        "{near:?} {far:?} {beyond:?}"
    );
}

#[test]
fn the_player_is_told_who_saw_them_from_where_and_by_what_light() {
    for (blocks, fields, words) in
        [("", "", "saw you in the light"), (ROOF, NIGHT, "saw you by torchlight")]
    {
        let mut player = scene(blocks, &[fields]);
        player.post("patrol", Vec3::Z * 8.0, BACK_TURNED);
        player.run_until(15.0, is(Alert::Fighting));
        assert_eq!(player.notices().last().unwrap(), &format!("A guard 8 m behind {words}."));
    }
}

#[test]
fn a_loud_shot_gives_away_a_player_in_the_dark_and_a_suppressed_one_does_not() {
    for (gun, is_seen) in [("pistol", true), ("smg", false)] {
        let mut shooter = armed(ROOF, &[NIGHT, &guards(&[("marksman", ahead(45.0), FACING)])], gun);
        shooter.shoot(|_| vec3(50.0, 1.5, 0.0));
        assert_eq!(shooter.time_until(4.0, noticed("muzzle_flash")).is_some(), is_seen, "{gun}");
    }
}

#[test]
fn the_wrist_shows_a_loud_shot_for_as_long_as_it_gives_the_player_away() {
    let mut shooter = armed(ROOF, &[NIGHT], "pistol");
    shooter.shoot(|_| vec3(50.0, 1.5, 0.0));
    assert_eq!(shooter.now.player.light, 1.0);
    assert_near(shooter.time_until(5.0, |now| now.player.light == 0.0).unwrap(), 2.9, 0.3);
}

#[test]
fn a_second_witness_is_named_once_the_first_has_fallen() {
    let posts = [("patrol", ahead(4.0), FACING), ("patrol", Vec3::Z * 16.0, BACK_TURNED)];
    let mut shooter = armed("", &[&guards(&posts)], "pistol");
    shooter.run_until(3.0, is(Alert::Fighting));
    shooter.shoot(head_of(0));
    assert!(shooter.guard().state == Alert::Dead && shooter.now.guards[1].state != Alert::Fighting);
    shooter.run_until(4.0, |now| now.guards[1].state == Alert::Fighting);
    shooter.player.run(0.2);
    assert!(shooter.notices().iter().any(|it| it.contains("behind saw you")));
}
