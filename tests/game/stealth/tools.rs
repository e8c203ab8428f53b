//! The cloak, the dart gun, the noise-maker and the pulse.

use parapet_core::authority::Verdict;

use super::*;

fn cloaked(blocks: &str, fields: &[&str]) -> Player {
    let mut player = scene(blocks, fields);
    player.hold(Action::Cloak);
    player.run(0.5);
    player
}

#[test]
fn the_cloak_hides_a_player_in_plain_light_until_the_meter_is_spent() {
    let mut player = cloaked("", &[]);
    player.post("patrol", ahead(6.0), FACING);
    let lasted = player.time_until(20.0, |now| now.player.cloak < 1.0).unwrap();
    assert!((16.0..18.0).contains(&lasted) && player.guard().suspicion == 0.0, "{lasted}");
    assert_eq!(causes(&player.take_events(), "cloak_fail"), ["no_power"]);
    player.run_until(3.0, is(Alert::Fighting));
    assert!(player.now.player.power < 0.2 && player.now.player.cloak == 0.0);
}

#[test]
fn a_hold_ends_with_its_release_and_a_tap_lasts_until_the_next() {
    let mut player = cloaked("", &[]);
    player.release(Action::Cloak);
    for wanted in [0.0, 1.0, 0.0] {
        player.run(1.0);
        assert_eq!(player.now.player.cloak, wanted);
        player.tap(Action::Cloak);
    }
}

#[test]
fn it_bears_a_walk_and_fails_with_speed_rain_or_a_shot() {
    let mut player = cloaked("", &[]);
    player.controls.movement = Vec2::Y;
    player.run(2.0);
    assert_eq!(player.now.player.cloak, 1.0);
    player.sprint();
    player.run(2.0);
    assert_eq!(player.now.player.cloak, 0.0);
    let [wet, dry] = ["", ROOF].map(|blocks| cloaked(blocks, &[NIGHT]).now.player.cloak);
    assert!(wet < 0.4 && dry == 1.0, "{wet}, {dry}");

    let mut shooter = armed("", &[], "smg");
    shooter.tap(Action::Cloak);
    shooter.run(0.5);
    shooter.shoot(|_| vec3(0.0, 1.5, -9.0));
    shooter.tap(Action::Cloak);
    shooter.run(0.5);
    assert_eq!(shooter.now.player.cloak, 0.0);
    assert_eq!(causes(&shooter.take_events(), "cloak_fail"), ["disrupted"; 2]);
}

#[test]
fn a_dart_puts_a_guard_to_sleep_unhurt_and_unheard_and_does_nothing_to_a_drone() {
    let posts = guards(&[
        ("patrol", ahead(6.0), 0.0),
        ("patrol", vec3(3.0, 0.0, -9.0), 0.0),
        ("drone", vec3(-4.0, 3.0, -8.0), 0.0),
    ]);
    let mut shooter = armed("", &[&posts], "dart_gun");
    shooter.shoot(chest_of(0));
    assert_near(shooter.time_until(3.0, is(Alert::Unconscious)).unwrap(), 1.2, 0.2);
    shooter.shoot(|now| now.guards[2].pos);
    shooter.run(3.0);
    assert_eq!(shooter.guard().health, 70.0);
    assert_eq!([1, 2].map(|nth| shooter.now.guards[nth].state), [Alert::Calm; 2]);
    assert_eq!(count(&shooter.take_events(), "dart_hit"), 2);
}

/// In the right hand.
fn holding(gadget: &str, blocks: &str, fields: &[&str]) -> Player {
    let table = block(vec3(0.0, 0.45, -0.7), vec3(0.6, 0.9, 0.4));
    let thing = format!(r#"things: [("{gadget}", (at: Xyz(0.0, 0.9, -0.6)))],"#);
    let start = floor_with(&format!("{blocks}{table}"), &[fields, &[&thing]].concat().concat());
    let mut player = Player::from_start(start, Player::HZ);
    player.run(0.3);
    player.close_on(Side::Right, vec3(0.0, 0.97, -0.6));
    player.hand_to(Side::Right, vec3(0.2, 1.4, 0.1));
    player
}

impl Player {
    fn squeeze(&mut self) {
        for trigger in [1.0, 0.0] {
            self.controls.hands.right.trigger = trigger;
            self.run(0.1);
        }
    }
}

#[test]
fn a_thrown_noise_maker_draws_a_guard_to_where_it_lands() {
    let mut player =
        holding("noise_maker", "", &[&guards(&[("patrol", vec3(15.0, 0.0, -14.0), 0.0)])]);
    player.shift_hand(Side::Right, vec3(0.0, 0.3, -0.6), 0.1);
    player.grip(Side::Right, false);
    player.run(1.0);
    player.move_to(FAR_AWAY);
    player.run_until(25.0, |now| now.guards[0].pos.distance(now.items[0].pose.pos) < 2.0);
    assert!(player.now.items[0].pose.pos.z < -3.0);
    assert_eq!(player.take("noise_maker").len(), 6);
}

#[test]
fn a_gadget_that_is_put_down_or_holstered_stays_quiet() {
    let mut player = holding("noise_maker", "", &[]);
    player.hand_to(Side::Right, player.now.player.holsters[0]);
    player.run(0.3);
    player.grip(Side::Right, false);
    player.run(4.0);
    assert_at(player.now.items[0].pose.pos, player.now.player.holsters[0], 0.2);
    player.close_on(Side::Right, player.now.player.holsters[0]);
    player.hand_to(Side::Right, vec3(0.4, 0.5, -0.3));
    player.run(0.3);
    player.grip(Side::Right, false);
    player.run(4.0);
    assert!(player.take("gadget_arm").is_empty());
}

#[test]
fn a_pulse_blinds_lamps_cameras_and_drones_near_it_for_a_while_and_must_recharge() {
    let posts = [
        ("camera", vec3(0.0, 3.5, 9.0), FACING),
        ("drone", vec3(6.0, 2.5, 6.0), FACING),
        ("drone", vec3(20.0, 2.5, 20.0), FACING),
    ];
    let mut player = holding("pulse", ROOF, &[NIGHT, LAMP, &guards(&posts)]);
    let offline = |now: &Snapshot| {
        Vec::from_iter(now.guards.iter().map(|it| it.activity == Activity::Offline))
    };
    player.squeeze();
    player.run_until(2.0, |now| now.player.light == 0.0);
    assert_eq!(offline(&player.now), [true, true, false]);
    player.move_to(vec3(6.0, 0.0, 9.0));
    let lasted = player.time_until(20.0, |now| device(now, "lamp").on).unwrap();
    assert!((14.0..15.1).contains(&lasted) && player.now.guards[1].suspicion < 0.2, "{lasted}");
    player.squeeze();
    assert_eq!(causes(&player.take_events(), "refused"), ["recharging"]);
    assert_eq!(offline(&player.now), [false; 3]);
}

#[test]
fn a_retry_disarms_a_gadget_and_it_can_be_used_at_once() {
    let mut player = holding("noise_maker", "", &[MISSION]);
    player.squeeze();
    player.run_until(5.0, has("noise_maker"));
    player.game.world_mut().write_message(Verdict::Retry { checkpoint: default() });
    player.run(0.1);
    player.take_events();
    player.run(3.0);
    assert!(player.take("noise_maker").is_empty());
    player.squeeze();
    player.run(15.0);
    assert_eq!(count(&player.take_events(), "noise"), 6);
}

#[test]
fn a_retry_ends_a_pulse() {
    let mut player = holding("pulse", ROOF, &[NIGHT, LAMP, MISSION]);
    player.squeeze();
    player.run_until(2.0, |now| !device(now, "lamp").on);
    player.game.world_mut().write_message(Verdict::Retry { checkpoint: default() });
    player.run_until(0.2, |now| device(now, "lamp").on);
}
