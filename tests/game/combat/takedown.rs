//! The silent way to fell a guard.

use super::*;
use crate::flat::keyboard::Keyboard;

fn punch(player: &mut Player) {
    player.punch(player.guard().bones["neck"], 4.0);
}

fn press(player: &mut Player) {
    player.tap(Action::Strike);
}

#[test]
fn a_blow_from_behind_fells_a_guard_unheard_by_one_beside_it() {
    for attack in [punch, press] {
        let mut player = Player::new();
        player.post("patrol", ahead(0.7), BACK_TURNED);
        player.post_blind(Vec3::new(2.5, 0.0, -0.7), BACK_TURNED);
        attack(&mut player);
        player.run(4.0);
        let events = player.take_events();
        assert_eq!(of_type(&events, "killed").next().unwrap()["cause"], "takedown");
        assert_eq!((player.guard().state, count(&events, "noise")), (Alert::Dead, 0));
        assert_eq!(player.now.guards[1].suspicion, 0.0);
    }
}

#[test]
fn from_the_front_or_the_side_it_only_raises_the_alarm() {
    for (attack, yaw) in [punch, press].into_iter().flat_map(|it| [(it, FACING), (it, 90.0)]) {
        let mut player = Player::new();
        player.post_blind(ahead(0.7), yaw);
        attack(&mut player);
        player.run(0.2);
        assert_eq!(player.take("hit")[0]["cause"], "blow");
        assert_eq!(player.guard().state, Alert::Searching);
    }
}

#[test]
fn a_guard_who_is_fighting_cannot_be_taken_down() {
    let mut player = tough_player(open_floor().editing(PATROL, &[TOUGH]));
    player.move_to(ahead(8.0));
    player.post("patrol", ahead(1.0), BACK_TURNED);
    player.run_until(3.0, is(Alert::Fighting));
    player.move_to(Vec3::ZERO);
    player.take_events();
    press(&mut player);
    assert_eq!(player.take("hit")[0]["cause"], "blow");
}

#[test]
fn a_player_at_a_keyboard_creeps_up_and_takes_a_guard_down() {
    let mut keyboard = Keyboard::new(open_floor(), Player::HZ);
    keyboard.post("patrol", ahead(6.0), BACK_TURNED);
    keyboard.keys().press(KeyCode::KeyC);
    keyboard.keys().press(KeyCode::KeyW);
    keyboard.run_until(10.0, |now| now.player.pos.z < -4.9);
    assert_eq!(keyboard.guard().state, Alert::Calm);
    keyboard.strike(KeyCode::KeyT);
    keyboard.step();
    assert_eq!(keyboard.take("killed")[0]["cause"], "takedown");
}
