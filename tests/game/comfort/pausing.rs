//! The menu, the system's dashboard, and a headset that is taken off.

use parapet_core::Mode;
use serde_json::json;

use super::*;
use crate::{
    coop::party::{Guest, Party},
    guns::Shooter,
};

#[test]
fn the_menu_stops_a_fall_and_the_guards_and_both_go_on_as_they_were() {
    let [plain, paused] = [false, true].map(|pauses| {
        let mut player = Player::on_level("yard");
        player.run(3.0);
        player.launch(player.feet() + Vec3::Y * 5.0, Vec3::Y);
        player.run(0.2);
        if pauses {
            let before = player.now.clone();
            player.tap(Action::Menu);
            player.controls.movement = Vec2::Y;
            player.run(2.0);
            assert!(player.now.paused);
            assert!(
                player.now.guards.iter().zip(&before.guards).all(|(now, then)| now.pos == then.pos)
            );
            assert_eq!((player.now.time, player.feet()), (before.time, before.player.pos));
            player.controls.movement = Vec2::ZERO;
            player.command(GameCommand::CloseMenu);
        }
        player.run(0.5);
        player.now
    });
    assert_at(paused.player.pos, plain.player.pos, 1e-4);
    for (paused, plain) in paused.guards.iter().zip(&plain.guards) {
        // The menu's click draws on the `GameRng` that also times a guard's halts.
        assert_at(paused.pos, plain.pos, 0.1);
    }
}

#[test]
fn after_the_dashboard_with_a_finger_on_the_trigger_the_gun_is_held_and_has_not_fired() {
    let mut shooter = Shooter::new("smg");
    let (time, hands) = (shooter.now.time, shooter.controls.hands);
    // A runtime reports nothing of the controllers while its dashboard is up.
    shooter.controls.is_away = true;
    (shooter.controller(Side::Right).tracked, shooter.controller(Side::Right).grip) = (false, 0.0);
    shooter.run(1.0);
    (shooter.controls.is_away, shooter.controls.hands) = (false, hands);
    (shooter.controller(Side::Right).trigger, shooter.controller(Side::Right).grip) = (1.0, 0.0);
    shooter.run(1.0);
    assert!(shooter.now.time == time && shooter.now.panel.is_some());
    shooter.tap(Action::Menu);
    shooter.run(1.0);
    assert!(shooter.now.time > time);
    assert_eq!(shooter.held_in(Side::Right), Some(shooter.id));
    assert_eq!(count(&shooter.take_events(), "shot"), 0);

    shooter.close(Side::Right);
    shooter.open(Side::Right);
    assert_eq!(shooter.held_in(Side::Right), None);
}

#[test]
fn in_co_op_nothing_stops_or_slows_but_a_player_who_is_away_does_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.ron");
    std::fs::write(&file, "(game_speed: 0.5)").unwrap();
    let party = Party::of(0, &[]);
    let mut guest = Guest::start(&["--join", &party.invite, "--settings", file.to_str().unwrap()]);
    guest.send(json!({"frames": 15}));
    let (time, feet) = (guest["time"].as_f64().unwrap(), vector(&guest["player"]["pos"]));
    guest.send(json!({"away": true, "move": [0, 1], "held": ["jump"], "frames": 30}));
    assert_near((guest["time"].as_f64().unwrap() - time) as f32, 1.0, 0.01);
    assert_at(vector(&guest["player"]["pos"]), feet, 0.001);

    guest.send(json!({"away": false, "held": ["menu"]}));
    guest.send(json!({"held": [], "frames": 15}));
    let button = |guest: &Guest| {
        vector(&guest["panel"]["buttons"][0]["pos"]) - vector(&guest["player"]["pos"])
    };
    let before = button(&guest);
    guest.send(json!({"frames": 30}));
    assert!(vector(&guest["player"]["pos"]).z < feet.z - 1.5);
    assert_at(button(&guest), before, 0.01);
}

fn go_away_and_return(player: &mut Player, meanwhile: impl FnOnce(&mut Player)) {
    player.controls.is_away = true;
    player.step();
    player.controls.held.clear();
    meanwhile(player);
    player.run(0.2);
    player.controls.is_away = false;
    player.step();
    player.command(GameCommand::CloseMenu);
    player.run(0.5);
}

#[test]
fn the_rope_and_the_wings_last_through_a_pause_until_their_control_is_next_let_go() {
    for (action, mode) in [(Action::Grapple, Mode::Grapple), (Action::Glide, Mode::Glide)] {
        let mut player = Player::new();
        player.command(GameCommand::Node(Vec3::new(0.0, 52.0, -15.0)));
        player.launch(Vec3::Y * 50.0, Vec3::NEG_Z * 5.0);
        player.run(0.05);
        player.hold(action);
        player.run(0.3);
        go_away_and_return(&mut player, |_| ());
        assert_eq!(player.now.player.mode, mode);
        player.tap(action);
        assert_eq!(player.now.player.mode, Mode::Air);
    }
}

#[test]
fn a_pause_cancels_a_teleport_and_a_headset_carried_across_the_room_moves_nobody() {
    let mut player = player_with(|it| it.teleport = true);
    player.controls.hands.right.pose.rot = pitched(68.0);
    player.hold(Action::Dash);
    player.run(0.2);
    go_away_and_return(&mut player, |player| player.controls.head.pos.x = 1.8);
    assert_at(player.feet(), Vec3::ZERO, 0.02);
    assert!(player.now.player.head.pos.x < 0.3);
}
