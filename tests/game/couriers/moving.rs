//! Each courier moves by their own controls and settings, and by the same rules.

use bevy::prelude::*;
use parapet_core::{
    Action, Controls, Frame, GameCommand, Mode, PlayerId, Pose, Settings, courier::MOST_COURIERS,
};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::crew::Crew;
use crate::{
    harness::{count, of_type, seeded},
    movement::BUTTONS,
};

fn any_controls() -> impl Strategy<Value = Controls> {
    let axes = proptest::array::uniform5(-1.0_f32..=1.0);
    (axes, proptest::sample::subsequence(&BUTTONS, 0..3)).prop_map(
        |([x, y, turn, lean, rope], held)| Controls {
            head: Pose::new(
                Vec3::new(lean * 0.4, 1.5 + rope * 0.2, 0.0),
                Quat::from_rotation_y(lean),
            ),
            movement: Vec2::new(x, y),
            turn,
            rope,
            held: held.into_iter().collect(),
            ..default()
        },
    )
}

fn state_without_id(crew: &Crew, nth: usize) -> Value {
    let mut state = json!(crew[nth].now.player);
    state["id"].take();
    // Each is offered the other's hand.
    state["grips"].take();
    // Feet keep the rounding of how long they have been planted.
    state["bones"].take();
    state
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_same_controls_move_any_courier_alike_and_nobody_else(script in proptest::collection::vec(any_controls(), 16)) {
        let mut crew = Crew::on_flat(6);
        let (twin, far) = (4, Vec3::new(200.0, 0.0, 0.0));
        [1, 2, 3, 5].into_iter().for_each(|nth| crew.command(nth, GameCommand::Place(far)));
        [0, twin].into_iter().for_each(|nth| crew.command(nth, GameCommand::Place(Vec3::ZERO)));
        crew.command(0, GameCommand::Node(Vec3::new(0.0, 12.0, -6.0)));
        crew.command(0, GameCommand::Block { pos: Vec3::new(3.0, 1.0, 0.0), size: Vec3::new(1.0, 2.0, 20.0) });
        crew.run(1.0);
        for controls in script {
            (crew[0].controls, crew[twin].controls) = (controls.clone(), controls);
            crew.run(0.3);
            prop_assert_eq!(state_without_id(&crew, 0), state_without_id(&crew, twin));
            prop_assert!(crew[5].now.player.pos.distance(far) < 1e-4);
        }
        prop_assert!(crew[twin].now.player.pos.length() > 0.1);
    }
}

#[test]
fn each_courier_has_their_own_settings() {
    let mut crew = Crew::on_flat(2);
    crew.command(
        1,
        GameCommand::Settings(Settings { snap_turn: 90.0, toggle_crouch: true, ..default() }),
    );
    crew.step();
    for is_pressed in [true, false] {
        for member in &mut crew.members {
            member.controls.turn = f32::from(is_pressed);
            member.controls.held = is_pressed.then_some(Action::Crouch).into_iter().collect();
        }
        crew.run(1.0);
    }
    let [first, second] = [0, 1].map(|nth| &crew[nth].now.player);
    assert!((first.heading + 45.0).abs() < 1.0 && (second.heading + 90.0).abs() < 1.0);
    assert!(first.crouch == 0.0 && second.crouch > 0.9);
}

#[test]
fn the_local_player_hears_another_courier_and_does_not_feel_them() {
    let mut crew = Crew::on_flat(2);
    crew[1].controls.held.insert(Action::Jump);
    crew.run(0.1);
    assert_eq!([0, 1].map(|nth| crew[nth].now.player.mode), [Mode::Ground, Mode::Air]);
    assert_eq!([0, 1].map(|nth| count(&crew[nth].events, "jump")), [0, 1]);
    assert_eq!(["sound", "pulse"].map(|kind| count(&crew[0].events, kind)), [1, 0]);
}

#[test]
fn a_pause_holds_every_courier() {
    let mut crew = Crew::on_flat(2);
    crew.arm(1, "pistol");
    crew.command(0, GameCommand::OpenMenu);
    crew.step();
    let before = crew[1].now.player.pos;
    crew[1].controls.movement = Vec2::Y;
    crew.fire(&[1]);
    assert_eq!((crew[1].now.player.pos, count(&crew[1].events, "shot")), (before, 0));
}

#[test]
fn a_courier_who_cannot_be_added_or_found_is_reported() {
    let mut crew = Crew::on_flat(MOST_COURIERS as u16);
    let commands = vec![
        GameCommand::AddCourier(PlayerId(0)),
        GameCommand::AddCourier(PlayerId(2)),
        GameCommand::AddCourier(PlayerId(500)),
        GameCommand::Place(Vec3::ONE).for_courier(PlayerId(500)),
    ];
    crew.game.run(Frame { commands, ..default() });
    let now = crew.game.snapshot();
    let notices: Vec<_> =
        of_type(&now.events, "notice").map(|it| it["text"].as_str().unwrap()).collect();
    let causes = ["count from 1", "player 2 already", "limit of 64", "no courier 500"];
    assert_eq!(notices.len(), causes.len(), "{notices:?}");
    assert!(
        notices.iter().zip(causes).all(|(notice, cause)| notice.contains(cause)),
        "{notices:?}"
    );
    assert_eq!(now.players.len(), MOST_COURIERS - 1);
    assert!(now.player.pos.length() < 1e-4);
}

#[test]
fn a_command_for_a_courier_who_is_not_there_does_nothing() {
    for (player, guards) in [(2, 1), (3, 0)] {
        let mut crew = Crew::on_flat(2);
        let guard =
            GameCommand::Guard { kind: "patrol".into(), pos: Vec3::X * 9.0, yaw: 0.0, blind: true };
        crew.game.run(Frame { commands: vec![guard.for_courier(PlayerId(player))], ..default() });
        crew.run(0.1);
        assert_eq!(crew[0].now.guards.len(), guards);
    }
}
